"""Invent the names, symbols, headings and figures that research papers put in tables."""

import re

from tablemill.jobs.training.pages.writer import Source, Writer

SYLLABLES = "ba|cor|del|fi|gan|hu|is|jo|ka|lum|mo|nex|or|pra|qui|ro|sen|ta|ul|vi|wen|xi|zor"
METRICS = (
    "Acc.|Acc (%)|F1|AUC|Prec.|Recall|MAE|RMSE|R^2|Time (s)|Params (M)|AP_{#0}|Top-#|R@#|Avg.|"
    "Error|Score|Mean|Std|Loss|Train|Test|Dev|All|Easy|Hard|FLOPs|Mem. (GB)|Size|Order|k = #"
)
FIGURES = (
    "1#.#|8#.#|##.#|##.#|##.##|##.##|0.##|0.###|0.###|0.####|#.##|#.###|##|###|#|1#,###|##.#%|"
    "##.# ± #.#|##.##±0.##|0.### ± 0.0##|##.#_{±0.#}|##.## (0.##)|##.# (+#.#)|##.#_{↑#.#}|"
    "#.##e-0#|#.# × 10^{−#}|##.# / ##.#|0.##/0.##|##.#M|#.#×|−0.###|[0.##, 1.##]|##.#\n(#.##)"
)
LEADING_ZEROS = re.compile(r"(?<![\d.,])0+(?=\d)")
UNITS = "m|s|kg|Hz|K|mm|eV|ms|GB|°C|m^2|s^{−1}|μm|mg/L|m s^{−2}|%"


def one_of(writer: Writer, options: str) -> str:
    return writer.dice.choice(options.split("|"))


def surname(writer: Writer) -> str:
    return "".join(one_of(writer, SYLLABLES) for _ in range(writer.dice.randint(2, 3))).title()


def symbol(writer: Writer) -> str:
    script = one_of(writer, "||_{#}|_{max}|_{i}|_{eff}|^2|_{@}|^{(#)}")
    return writer.dice.choice("αβγδελστθρηNTKRLdkpxn") + writer.spell(script)


def citation(writer: Writer) -> str:
    return surname(writer) + writer.spell(one_of(writer, " et al. (201#)| et al., 202#| [##]"))


def names(writer: Writer) -> Source:
    """Choose how the methods or data sets of one column are named."""
    dice = writer.dice
    ending = dice.pick("", "", "", " [##]", " [#]", " (202#)")

    def method() -> str:
        stem = dice.pick(surname(writer), writer.spell("@" * dice.randint(2, 5)))
        suffix = one_of(writer, "|||||Net|-#B|-##|-Base|-v#| + @@| (@@)|++|^†|_{@}|-#.#-@@")
        return stem + writer.spell(suffix + ending)

    def variant() -> str:
        return one_of(writer, "w/o |w/ |+ |− |") + writer.phrase(3).lower()

    return dice.weighted(
        {
            method: 9,
            variant: 1,
            lambda: writer.phrase(3): 4,
            lambda: citation(writer): 0.7,
            lambda: symbol(writer): 1,
            writer.patterned("#", "##", "0.#", "#00", "#0%", "@#", "## × ##", "10^{−#}"): 2.5,
        }
    )


def numbers_like(writer: Writer, pattern: str) -> Source:
    return lambda: LEADING_ZEROS.sub("", writer.spell(pattern))


def figures(writer: Writer) -> Source:
    if writer.dice.chance(0.2):
        return writer.measurements()
    return numbers_like(writer, one_of(writer, FIGURES))


def headings(writer: Writer) -> Source:
    dice = writer.dice
    arrow = dice.pick("", "", "", "", " ↑", "↓", " (↑)")
    return dice.weighted(
        {
            lambda: writer.spell(one_of(writer, METRICS).replace("@", "")) + arrow: 8,
            names(writer): 3,
            lambda: writer.phrase(2): 2,
            lambda: writer.phrase(2) + dice.pick("", "\n" + writer.phrase(1), "\n(%)"): 2,
            lambda: f"{symbol(writer)}{dice.pick(' ', ' ', chr(10))}({one_of(writer, UNITS)})": 2,
        }
    )
