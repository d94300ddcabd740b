"""Which gaps between words part one cell from the next."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.borderless.evidence import (
    ALIGNED,
    FAR,
    Paper,
    ems,
    put,
    quantile,
    rule_between,
)
from tablemill.engine.pdf.borderless.words import is_figure

N_FEATURES = 53
LINES_AROUND = 8

# In ems. A gap is an ordinary space, and no model is asked, if it is narrow and lines up with none.
WIDE = 0.6
LOOKS_LIKE_COLUMNS = 0.75
SURELY_COLUMNS = 1.6
MAX_LABEL = 2.6  # width of a bullet or a clause number
MAX_ROW_HEIGHT = 25.0


@kernel
def may_hold_table(pieces: Array, lines: Array, order: Array) -> bool:
    """The cheap test that clears prose: two nearby lines must have wide gaps that overlap."""
    gaps = [(0.0, 0.0, -1e9)]  # left, right, baseline
    for number, line in enumerate(lines):
        narrowest, n_known = np.inf, len(gaps)
        for k in range(line.start + 1, line.stop):
            gap = pieces[order[k]].left - pieces[order[k - 1]].right
            narrowest = min(narrowest, gap) if gap > 0.1 * line.size else narrowest
        least = max(
            LOOKS_LIKE_COLUMNS * line.size, min(1.5 * narrowest, SURELY_COLUMNS * line.size)
        )
        for k in range(line.start + 1, line.stop):
            left, right = np.float64(pieces[order[k - 1]].right), np.float64(pieces[order[k]].left)
            if right - left < least or left - line.left < MAX_LABEL * line.size:
                continue
            for other_left, other_right, baseline in gaps[max(n_known - 12, 0) : n_known]:
                is_near = line.baseline - baseline < MAX_ROW_HEIGHT * line.size
                if is_near and left < other_right and other_left < right:
                    return True
            gaps.append((left, right, np.float64(line.baseline)))
        if number < 3 and len(gaps) - n_known >= 2:  # the last row of the page before's table
            return True
    return False


@kernel
def gap_features(words: Array, starts: Array, paper: Paper) -> tuple[Array, Array]:
    """A row of features for each doubtful gap, and the word that follows each."""
    features = np.zeros((len(words), N_FEATURES), np.float32)
    asked, n = np.empty(len(words), np.int64), 0
    spaced_share, usual_space = spacing_habits(words)
    for line in range(len(starts) - 1):
        own = words[starts[line] : starts[line + 1]]
        narrowest, total, n_figures = np.inf, 0.0, 0 + is_figure(own[0])
        for k in range(1, len(own)):
            gap = own[k].x0 - own[k - 1].x1
            narrowest, total = min(narrowest, gap), total + gap
            n_figures += is_figure(own[k])
        for k in range(1, len(own)):
            a, b, row = own[k - 1], own[k], features[n]
            em, gap = max(a.size, b.size), b.x0 - a.x1
            is_plain = gap < WIDE * em and a.area == b.area and not (is_figure(a) or is_figure(b))
            if (
                is_plain
                and (a.is_spaced or spaced_share < 0.5)
                and not starts_column(words, starts, b)
            ):
                continue
            at = put(row, 0, [
                ems(gap, em), gap / narrowest, gap * (len(own) - 1) / total, len(own), k,
                n_figures / len(own), ems(a.x1 - own[0].x0, em),
                ems(a.x0 - own[k - 2].x1, em) if k > 1 else FAR,
                ems(own[k + 1].x0 - b.x1, em) if k + 1 < len(own) else FAR,
                a.is_spaced, min(max(b.first - a.last, -1), 9), a.has_leader, a.size / b.size,
                a.is_bold != b.is_bold, a.shade != b.shade, a.area != b.area,
                rule_between(paper.down, a.x1 - 1, b.x0 + 1, a.y) >= 0,
                under_two_rules(paper.across, a, b), spaced_share, spaced_share - a.is_spaced,
                abs(gap / em - usual_space),
            ])  # fmt: skip
            at = put_word(row, put_word(row, at, a), b)
            put_river(row, put_river(row, at, words, starts, a, b, -1), words, starts, a, b, 1)
            asked[n] = starts[line] + k
            n += 1
    return features[:n], asked[:n]


@kernel
def spacing_habits(words: Array) -> tuple[float, float]:
    """The share of the page's narrow gaps that hold a space character, and their usual width."""
    widths, n, n_spaced = np.empty(len(words)), 0, 0
    for i in range(1, len(words)):
        widths[n] = (words[i].x0 - words[i - 1].x1) / words[i].size
        if words[i].line == words[i - 1].line and widths[n] < WIDE + 0.05:
            n, n_spaced = n + 1, n_spaced + words[i - 1].is_spaced
    return n_spaced / max(n, 1), quantile(widths[:n], 0.5)


@kernel
def starts_column(words: Array, starts: Array, word: Record) -> bool:
    """Whether two lines nearby have a word that begins exactly under this one."""
    count = 0
    for i in range(starts[max(word.line - 4, 0)], starts[min(word.line + 5, len(starts) - 1)]):
        count += abs(words[i].x0 - word.x0) < 0.02 * word.size
    return count > 2


@kernel
def under_two_rules(across: Array, a: Record, b: Record) -> bool:
    low, high = a.y, a.y + 1.5 * a.size
    left = rule_between(across, low, high, a.x1 - 1)
    right = rule_between(across, low, high, b.x0 + 1)
    return left != right


@kernel
def put_word(row: Array, at: int, word: Record) -> int:
    width = ems(word.x1 - word.x0, word.size)
    return put(row, at, [width, word.n_digits, word.n_letters, word.opening, word.closing])


@kernel
def put_river(
    row: Array, at: int, words: Array, starts: Array, a: Record, b: Record, step: int
) -> int:
    """Follow the white space under or over a gap, and count the words along its banks."""
    left, right, em = a.x1, b.x0, max(a.size, b.size)
    n_clear = n_banked = n_blocked = n_left = n_right = n_ends = n_starts = 0
    beside, first_width = 0.0, -1.0
    for distance in range(1, LINES_AROUND + 1):
        line = a.line + step * distance
        if not 0 <= line < len(starts) - 1:
            break
        own = words[starts[line] : starts[line + 1]]
        widest_left = widest_right = bank = 0.0
        for k in range(len(own) + 1):
            low = own[k - 1].x1 if k else -np.inf
            high = own[k].x0 if k < len(own) else np.inf
            if min(high, right) - max(low, left) > widest_right - widest_left:
                widest_left, widest_right, bank = max(low, left), min(high, right), high - low
            if k < len(own):
                n_left += abs(own[k].x0 - b.x0) < ALIGNED * em
                n_right += abs(own[k].x1 - a.x1) < ALIGNED * em
                n_ends += abs(own[k].x1 - b.x1) < ALIGNED * em
                n_starts += abs(own[k].x0 - a.x0) < ALIGNED * em
        if widest_right - widest_left < 0.05 * em:
            n_blocked += 1
            continue
        left, right, n_clear = widest_left, widest_right, n_clear + (not n_blocked)
        if bank < np.inf:
            n_banked, beside = n_banked + 1, beside + ems(bank, em)
            first_width = ems(bank, em) if first_width < 0 else first_width
    return put(row, at, [
        n_clear, n_banked, n_blocked, ems(right - left, em), (right - left) / (b.x0 - a.x1),
        beside / max(n_banked, 1), first_width, n_left, n_right, n_ends, n_starts,
    ])  # fmt: skip
