"""Estimate how wide a draft's columns are, before any program has set them."""

from tablemill.jobs.training.pages.draft import Draft
from tablemill.jobs.training.printing.truth import plain

LETTER = 0.55  # ems; a little generous, so that bold figures do not wrap
FIRST_IDEOGRAPH = "\u2e80"


def ems(text: str) -> float:
    return sum(1 if char >= FIRST_IDEOGRAPH else 0.7 if char.isupper() else LETTER for char in text)


def column_ranges(draft: Draft) -> list[tuple[float, float]]:
    """Give each column's width in ems when it wraps all it can, and when it does not wrap."""
    least, most = [1.0] * len(draft.columns), [1.0] * len(draft.columns)
    for cell in draft.cells:
        if cell.col_span == 1:
            text, col = plain(cell.text), cell.col
            line = max(map(ems, text.split("\n"))) + cell.depth
            words = [3 if max(word) >= FIRST_IDEOGRAPH else ems(word) for word in text.split()]
            wraps = draft.columns[col].kind == "text" or draft.roles[cell.row] == "header"
            least[col] = max(least[col], max(words, default=0) + cell.depth if wraps else line)
            most[col] = max(most[col], line, least[col])
    return list(zip(least, most, strict=True))


def share_out(ranges: list[tuple[float, float]], room: float) -> list[float]:
    """Give each column its least width, and the rest of the room to those that would wrap."""
    spare = max(room - sum(least for least, _ in ranges), 0)
    wants: list[float] = [(most - least) ** 0.7 + 0.2 for least, most in ranges]
    return [
        least + spare * want / sum(wants) for (least, _), want in zip(ranges, wants, strict=True)
    ]
