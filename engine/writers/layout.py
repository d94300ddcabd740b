"""The page that Word tables are set on."""

from dataclasses import dataclass
from pathlib import Path

MAX_PAGE_CM = 55.87  # Word's limit of 22 inches
MIN_TEXT_AREA_CM = 2.0  # less than this holds no readable table


@dataclass(frozen=True)
class PageLayout:
    """A page's size and margin in centimetres. A template's own page set-up replaces them."""

    width: float = 21.0
    height: float = 29.7
    margin: float = 2.0
    template: Path | None = None

    def __post_init__(self) -> None:
        _check_side("width", self.width)
        _check_side("height", self.height)
        _check_margin(self.margin, min(self.width, self.height))
        if self.template is not None and not self.template.is_file():
            raise ValueError(f"The template {self.template} is not a file. Name a .docx file.")


def _check_side(name: str, length: float) -> None:
    if not MIN_TEXT_AREA_CM <= length <= MAX_PAGE_CM:
        raise ValueError(
            f"The page {name} must be from {MIN_TEXT_AREA_CM:g} to {MAX_PAGE_CM:g} cm, "
            f"not {length:g}."
        )


def _check_margin(margin: float, shorter_side: float) -> None:
    widest = (shorter_side - MIN_TEXT_AREA_CM) / 2
    if not 0 <= margin <= widest:
        raise ValueError(
            f"The margin must be from 0 to {widest:g} cm on this page, not {margin:g}."
        )
