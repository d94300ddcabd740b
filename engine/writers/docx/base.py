"""The document that tables are written into, whether the user's or our blank one."""

from typing import NamedTuple

TWIPS_PER_POINT = 20


class Page(NamedTuple):
    text_width: int  # twips
    text_height: int
    first_section: str
    later_section: str


class BaseDocument(NamedTuple):
    parts: dict[str, bytes]  # by their names in the zip file
    main_name: str
    styles_name: str
    style_ids: dict[str, str]  # by their names in lower case
    text_size: float | None  # points, where it has a Table Text style that sets one
    page: Page
    wide_page: Page  # the same, on its side
