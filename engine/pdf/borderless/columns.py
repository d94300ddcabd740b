"""Place a region's column edges in the white space that its lines share."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, count_below, kernel, ranking
from tablemill.engine.pdf.borderless.characters import CLOSER, CURRENCY, DIGIT, IDEOGRAPH, STOP
from tablemill.engine.pdf.borderless.evidence import Paper, first_from
from tablemill.engine.pdf.borderless.words import WORD, absorb, is_figure, line_starts

# What it costs an edge to cut through a phrase, where each gap that it explains gains 1.
CUT_COST = 0.4
LONE_CUT_COST = 0.04  # a phrase alone on its line may well be a heading across the table
FLUSH = 0.04  # ems
PADDING = 0.3  # ems
MIN_OVERHANG = 0.3  # ems by which a phrase must pass an edge to span it


@kernel
def find_columns(phrases: Array, starts: Array, paper: Paper) -> Array:
    """The column edges, the table's two sides included."""
    stops, cuts = coverage(phrases, starts)
    gaps = [
        (phrases[i - 1].x1, phrases[i].x0)
        for i in range(1, len(phrases))
        if asks_for_edge(phrases[i - 1], phrases[i])
    ]
    edges = [stops[0] - PADDING * phrases[0].size, stops[-1] + PADDING * phrases[0].size]
    while gaps:
        low, high, gain = best_channel(stops, cuts, gaps)
        if gain <= 0:
            break
        edges.append(edge_in(phrases, low, high, paper))
        gaps = [gap for gap in gaps if not (gap[0] <= low and high <= gap[1])]
    edges += exclusive_edges(phrases, stops, cuts, np.array(edges)[ranking(np.array(edges))])
    return without_sign_columns(phrases, np.array(edges)[ranking(np.array(edges))])


@kernel
def without_sign_columns(phrases: Array, xs: Array) -> Array:
    """Currency signs belong to the column on their right, and a range's dots to both sides."""
    ranges, is_kept = column_ranges(phrases, xs), np.ones(len(xs), np.bool_)
    for col in range(1, len(xs) - 1):
        kinds = [
            phrase.opening
            if phrase.first_width < 1.2 * phrase.size
            and (phrase.n_words > 1 or not phrase.n_digits)
            else DIGIT
            for i, phrase in enumerate(phrases)
            if ranges[i, 0] == ranges[i, 1] == col
        ]
        if kinds and min(kinds) == max(kinds):
            is_kept[col] &= kinds[0] not in (CLOSER, STOP)
            is_bare = (
                max([phrases[i].n_words for i in range(len(phrases)) if ranges[i, 0] == col]) == 1
            )
            is_kept[col + 1] &= not (is_bare and kinds[0] in (CURRENCY, STOP)) or col + 2 == len(xs)
    return xs[is_kept]


@kernel
def asks_for_edge(before: Record, after: Record) -> bool:
    """True of any gap in a line, except in a heading whose characters are spaced out."""
    is_spaced_out = (
        before.n_chars == before.n_words == 1 and before.opening == after.opening == IDEOGRAPH
    )
    return bool(before.line == after.line and not (is_spaced_out and before.line < 2))


@kernel
def coverage(phrases: Array, starts: Array) -> tuple[Array, Array]:
    """The phrases' ends in order, and the cost of an edge between each and the next."""
    ends = np.array([phrase.x0 for phrase in phrases] + [phrase.x1 for phrase in phrases])
    order, cuts, cost = ranking(ends), np.zeros(len(ends)), 0.0
    for k, end in enumerate(order):
        line = phrases[end % len(phrases)].line
        weight = CUT_COST if starts[line + 1] - starts[line] > 1 else LONE_CUT_COST
        cost += weight if end < len(phrases) else -weight
        cuts[k] = cost
    return ends[order], cuts


@kernel
def best_channel(
    stops: Array, cuts: Array, gaps: list[tuple[float, float]]
) -> tuple[float, float, float]:
    """The stretch that lies in the most gaps and cuts the least; of equals, the widest."""
    change = np.zeros(len(stops) + 1)
    for left, right in gaps:
        change[count_below(stops, left)] += 1
        change[count_below(stops, right)] -= 1
    best, best_gain, n_gaps = 0, -np.inf, 0.0
    for k in range(len(stops) - 1):
        n_gaps += change[k]
        width = stops[k + 1] - stops[k]
        gain = n_gaps - cuts[k] + 1e-5 * width
        if n_gaps and width > 0 and gain > best_gain:
            best, best_gain = k, gain
    return stops[best], stops[best + 1], best_gain


@kernel
def edge_in(phrases: Array, low: float, high: float, paper: Paper) -> float:
    """On a rule if there is one, or else close to the bank along which text is aligned."""
    em, top, bottom = phrases[0].size, phrases[0].y, phrases[-1].y
    for rule in paper.down[first_from(paper.down, low - 1) : first_from(paper.down, high + 1)]:
        if rule.low < bottom and top < rule.high:
            return float(rule.at)
    n_starting = n_ending = 0
    for phrase in phrases:
        n_starting += high <= phrase.x0 < high + 0.1 * em and not is_figure(phrase)
        n_ending += low - 0.1 * em < phrase.x1 <= low and is_figure(phrase)
    padding = min(PADDING * em, (high - low) / 2)
    if max(n_starting, n_ending) < 2:
        return (low + high) / 2
    return high - padding if n_starting >= n_ending else low + padding


@kernel
def exclusive_edges(phrases: Array, stops: Array, cuts: Array, edges: Array) -> list[float]:
    """Debits and credits never share a line, so only the clear channel between them parts them."""
    found = [0.0] * 0
    for k in range(len(stops) - 1):
        if cuts[k] > CUT_COST / 2 or stops[k + 1] - stops[k] < 0.5 * phrases[0].size:
            continue
        x = (stops[k] + stops[k + 1]) / 2
        col = count_below(edges, x)
        left, right = max(edges[col - 1], found[-1] if found else -np.inf), edges[col]
        on_left = on_right = 0
        for phrase in phrases:
            if phrase.n_digits > phrase.n_letters and (
                phrase.line or phrase.n_digits != phrase.n_chars
            ):
                on_left += left < phrase.x0 and phrase.x1 < x
                on_right += x < phrase.x0 and phrase.x1 < right
        if on_left and on_right:
            found.append(x)
    return found


@kernel
def split_at_edges(phrases: Array, words: Array, xs: Array) -> Array:
    """Part a phrase where it crosses an edge between two words, in line with the cells there."""
    parts, n = np.empty(len(phrases) * 2 + len(words), WORD), 0
    starts = line_starts(phrases)
    for phrase in phrases:
        own = words[phrase.word : phrase.word + phrase.n_words]
        is_heading = starts[phrase.line + 1] - starts[phrase.line] == 1
        for k, word in enumerate(own):
            if k and (is_heading or not parts_columns(phrases, own, k, xs)):
                absorb(parts[n - 1], word)
            else:
                parts[n] = word
                parts[n].line = phrase.line
                n += 1
    return parts[:n]


@kernel
def parts_columns(phrases: Array, own: Array, k: int, xs: Array) -> bool:
    before, after, em = own[k - 1], own[k], own[k].size
    col = count_below(xs, (after.x0 + after.x1) / 2) - 1
    if (before.x0 + before.x1) / 2 > xs[col] or not before.x1 - em < xs[col] < after.x0 + em:
        return False
    end = max([word.x1 for word in own[k:] if word.x1 < xs[col + 1] + em] + [after.x1])
    n_aligned = 0
    for other in phrases:
        off = min(abs(other.x0 - after.x0), abs(other.x1 - before.x1), abs(other.x1 - end))
        n_aligned += off < FLUSH * em and other.word != own[0].word
    return n_aligned >= (2 if before.is_spaced else 1)


@kernel
def column_ranges(phrases: Array, xs: Array) -> Array:
    """The first and last column of each phrase."""
    ranges = np.empty((len(phrases), 2), np.int64)
    for i, phrase in enumerate(phrases):
        overhang = min(MIN_OVERHANG * phrase.size, (phrase.x1 - phrase.x0) / 2)
        ranges[i, 0] = count_below(xs, phrase.x0 + overhang) - 1
        ranges[i, 1] = count_below(xs, phrase.x1 - overhang) - 1
    return ranges
