"""Describe the document that tables are written into, and make a blank one.

python-docx's own blank document is 38 KB of unused styles, and fails schema validation.
"""

from typing import NamedTuple

from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.ooxml import (
    DECLARATION,
    EAST_ASIAN_FONT,
    LATIN_FONT,
    SCHEMAS,
    THEME,
    Part,
    listings,
    theme_xml,
)

TWIPS_PER_POINT = 20


class WordPage(NamedTuple):
    text_width: int  # twips
    text_height: int
    first_section: str
    later_section: str


class BaseDocument(NamedTuple):
    """The document that tables are written into: the user's template, or a blank one."""

    parts: dict[str, bytes]  # by their names in the zip file
    main_name: str
    styles_name: str
    style_ids: dict[str, str]  # by their names in lower case
    text_size: float | None  # points, where it has a Table Text style that sets one
    page: WordPage
    wide_page: WordPage  # the same, on its side


TWIPS_PER_CM = TWIPS_PER_POINT * 72 / 2.54
NAMESPACE = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"'

BODY = f"<w:document {NAMESPACE}><w:body></w:body></w:document>"

STYLE_IDS = {"normal": "Normal", "normal table": "TableNormal"}
STYLES = f"""<w:styles {NAMESPACE}><w:docDefaults><w:rPrDefault><w:rPr>
    <w:rFonts w:ascii="{LATIN_FONT}" w:hAnsi="{LATIN_FONT}" w:cs="{LATIN_FONT}"
        w:eastAsia="{EAST_ASIAN_FONT}"/>
    <w:sz w:val="21"/><w:szCs w:val="21"/><w:lang w:val="en-US" w:eastAsia="zh-CN"/>
</w:rPr></w:rPrDefault><w:pPrDefault/></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/><w:qFormat/>
</w:style>
<w:style w:type="table" w:default="1" w:styleId="TableNormal">
    <w:name w:val="Normal Table"/><w:semiHidden/>
</w:style></w:styles>"""

# Without this, Word opens the file in compatibility mode.
SETTINGS = f"""<w:settings {NAMESPACE}><w:compat>
    <w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"
        w:val="15"/>
</w:compat></w:settings>"""

# The family and character set guide the choice of a substitute where a font is not installed.
FONTS = f"""<w:fonts {NAMESPACE}>
<w:font w:name="{LATIN_FONT}"><w:charset w:val="00"/><w:family w:val="roman"/></w:font>
<w:font w:name="{EAST_ASIAN_FONT}"><w:altName w:val="宋体"/><w:charset w:val="86"/></w:font>
</w:fonts>"""

MAIN = Part("document.xml", "wordprocessingml.document.main", "officeDocument")
OTHER_PARTS = {
    Part("styles.xml", "wordprocessingml.styles", "styles"): STYLES,
    Part("settings.xml", "wordprocessingml.settings", "settings"): SETTINGS,
    Part("fontTable.xml", "wordprocessingml.fontTable", "fontTable"): FONTS,
    THEME: theme_xml(),
}


def blank_document(layout: PageLayout) -> BaseDocument:
    parts = listings("word", MAIN, list(OTHER_PARTS))
    for part, xml in {MAIN: BODY, **OTHER_PARTS}.items():
        parts[f"word/{part.name}"] = (DECLARATION + xml).encode()
    sides = [round(side * TWIPS_PER_CM) for side in (layout.width, layout.height)]
    margin = round(layout.margin * TWIPS_PER_CM)
    pages = _page(sides[0], sides[1], margin), _page(max(sides), min(sides), margin)
    return BaseDocument(parts, "word/document.xml", "word/styles.xml", STYLE_IDS, None, *pages)


def _page(width: int, height: int, margin: int) -> WordPage:
    orientation = "landscape" if width > height else "portrait"
    margins = " ".join(f'w:{side}="{margin}"' for side in ("top", "right", "bottom", "left"))
    section = (
        f'<w:sectPr><w:pgSz w:w="{width}" w:h="{height}" w:orient="{orientation}"/>'
        f'<w:pgMar {margins} w:header="{margin // 2}" w:footer="{margin // 2}" w:gutter="0"/>'
        "</w:sectPr>"
    )
    return WordPage(width - 2 * margin, height - 2 * margin, section, section)
