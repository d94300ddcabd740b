"""The document that stands in where the user gives no template.

python-docx's own default is 38 KB of unused styles, and fails schema validation.
"""

from typing import cast

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.package import Package
from docx.parts.document import DocumentPart
from docx.shared import Cm

from tablemill.engine.writers.docx.theme import EAST_ASIAN_FONT, LATIN_FONT, theme_xml
from tablemill.engine.writers.layout import PageLayout

BODY = f"<w:document {nsdecls('w')}><w:body><w:sectPr/></w:body></w:document>"

STYLES = f"""<w:styles {nsdecls("w")}><w:docDefaults><w:rPrDefault><w:rPr>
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
SETTINGS = f"""<w:settings {nsdecls("w")}><w:compat>
    <w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"
        w:val="15"/>
</w:compat></w:settings>"""

# The family and character set guide the choice of a substitute where a font is not installed.
FONTS = f"""<w:fonts {nsdecls("w")}>
<w:font w:name="{LATIN_FONT}"><w:charset w:val="00"/><w:family w:val="roman"/></w:font>
<w:font w:name="{EAST_ASIAN_FONT}"><w:altName w:val="宋体"/><w:charset w:val="86"/></w:font>
</w:fonts>"""

PARTS = (
    ("/word/styles.xml", CONTENT_TYPE.WML_STYLES, RELATIONSHIP_TYPE.STYLES, STYLES),
    ("/word/settings.xml", CONTENT_TYPE.WML_SETTINGS, RELATIONSHIP_TYPE.SETTINGS, SETTINGS),
    ("/word/fontTable.xml", CONTENT_TYPE.WML_FONT_TABLE, RELATIONSHIP_TYPE.FONT_TABLE, FONTS),
    ("/word/theme/theme1.xml", CONTENT_TYPE.OFC_THEME, RELATIONSHIP_TYPE.THEME, theme_xml()),
)


def blank_document(layout: PageLayout) -> Document:
    document: Document = _main_part().document
    section = document.sections[0]
    section.page_width, section.page_height = Cm(layout.width), Cm(layout.height)
    section.left_margin = section.right_margin = Cm(layout.margin)
    section.top_margin = section.bottom_margin = Cm(layout.margin)
    section.header_distance = section.footer_distance = Cm(layout.margin / 2)
    section.gutter = Cm(0)
    return document


def _main_part() -> DocumentPart:
    package = Package()
    uri = PackURI("/word/document.xml")
    main = DocumentPart(uri, CONTENT_TYPE.WML_DOCUMENT_MAIN, parse_xml(BODY), package)
    package.relate_to(main, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
    for name, content_type, relationship, xml in PARTS:
        # The factory picks the class through which python-docx edits that kind of part.
        part = PartFactory(PackURI(name), content_type, relationship, xml.encode(), package)
        main.relate_to(cast(Part, part), relationship)
    return main
