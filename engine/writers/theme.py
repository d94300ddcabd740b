"""The smallest valid theme: it fills Office's colour and font menus, and validators want one."""

from tablemill.engine.writers.ooxml import SCHEMAS, Part

THEME = Part("theme/theme1.xml", "theme", "theme")
LATIN_FONT = "Times New Roman"
EAST_ASIAN_FONT = "SimSun"

COLORS = {
    "dk1": "000000",
    "lt1": "FFFFFF",
    "dk2": "1F3044",
    "lt2": "EEEEEE",
    "accent1": "2F6DB5",
    "accent2": "D9772B",
    "accent3": "8C8C8C",
    "accent4": "E5B422",
    "accent5": "2E9AA6",
    "accent6": "4F9A45",
    "hlink": "0B57C2",
    "folHlink": "7B3F98",
}


def theme_xml() -> str:
    colors = "".join(
        f'<a:{slot}><a:srgbClr val="{rgb}"/></a:{slot}>' for slot, rgb in COLORS.items()
    )
    fonts = (
        f'<a:latin typeface="{LATIN_FONT}"/><a:ea typeface="{EAST_ASIAN_FONT}"/><a:cs typeface=""/>'
    )
    return (
        f'<a:theme xmlns:a="{SCHEMAS}/drawingml/2006/main" name="Tables"><a:themeElements>'
        f'<a:clrScheme name="Tables">{colors}</a:clrScheme>'
        f'<a:fontScheme name="Tables"><a:majorFont>{fonts}</a:majorFont>'
        f"<a:minorFont>{fonts}</a:minorFont></a:fontScheme>"
        f'<a:fmtScheme name="Tables">{_shape_formats()}</a:fmtScheme></a:themeElements></a:theme>'
    )


def _shape_formats() -> str:
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    formats = {
        "fillStyleLst": fill,
        "lnStyleLst": f'<a:ln w="9525">{fill}</a:ln>',
        "effectStyleLst": "<a:effectStyle><a:effectLst/></a:effectStyle>",
        "bgFillStyleLst": fill,
    }
    # The schema wants a subtle, a moderate and an intense form of each.
    return "".join(f"<a:{tag}>{xml * 3}</a:{tag}>" for tag, xml in formats.items())
