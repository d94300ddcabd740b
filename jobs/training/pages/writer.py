"""Invent words, sentences and numbers in English, Russian or Chinese."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from tablemill.jobs.training.pages.dice import Dice

Source = Callable[[], str]
BLANKS = re.compile("[#@]")
CODES = ("@##", "####", "########", "@@-####", "###.##", "@##.#", "@@@", "#.#.#", "## ## ###")
COMPOUNDS = ("{} ({})", "{} ± {}", "{}–{}", "({}–{})", "({}, {})", "{} ({}%)", "{} - {}", "{}/{}")


@cache
def stock_of(language: str) -> dict[str, list[str]]:
    lists = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))[language]
    return {kind: entries.split("|") for kind, entries in lists.items()}


class Writer:
    def __init__(self, dice: Dice, language: str) -> None:
        self.dice, self.language, self.stock = dice, language, stock_of(language)
        self.is_chinese = language == "zh"
        self.space, self.comma, self.stop, self.colon = (
            ("", "，", "。", "：") if self.is_chinese else (" ", ",", ".", ":")
        )
        self.sentence_gap = "" if self.is_chinese else dice.pick(" ", " ", " ", " ", "  ")
        usual = (" ,", " ,", "_,") if language == "ru" else (",.", ",.", ",.", "_.")
        marks = dice.pick(" ,", " .", ".,") if dice.chance(0.1) else dice.pick(*usual)
        self.separators = str.maketrans(",.", marks, "," * (marks[0] == "_"))

    def any(self, kind: str) -> str:
        return self.spell(self.dice.choice(self.stock[kind]))

    def spell(self, pattern: str) -> str:
        """The pattern with a digit for each "#" and a capital for each "@"."""
        symbols = {"#": "1234567890", "@": "ABCDEFGHKMNPRSTW"}
        return BLANKS.sub(lambda blank: self.dice.choice(symbols[blank[0]]), pattern)

    def words(self, count: int, kinds: tuple[str, ...] = ("links",)) -> list[str]:
        """Noun phrases, joined by words of the given kinds."""
        words: list[str] = []
        kind, random = "", self.dice.random
        for left in range(count, 0, -1):
            if kind == "nouns" and left > 1 and random() < 0.75:
                kind = self.dice.pick(*kinds)
            else:
                is_described = left > 1 and kind != "adjectives" and random() < 0.45
                kind = "adjectives" if is_described else "nouns"
            words.append(self.stock[kind][int(random() * len(self.stock[kind]))])
        return words

    def phrase(self, most: int, least: int = 1) -> str:
        words = self.words(self.dice.count(least, max(least, most)))
        if len(words) > 2 and self.dice.chance(0.12):
            words[-1] = f"（{words[-1]}）" if self.is_chinese else f"({words[-1]})"
        return self.space.join(words).capitalize()

    def sentence(self) -> str:
        dice = self.dice
        words = self.words(dice.randint(5, 24), ("links", "links", "verbs"))
        for i in dice.sample(range(len(words) - 1), len(words) // 9):
            words[i] += self.comma
        if dice.chance(0.35):
            fact = dice.pick("20##", "##.#%", "#,###", "(#)", "[##]", "##", "@@@", "$##.#")
            words.insert(dice.randrange(1, len(words)), self.spell(fact))
        text = self.space.join(words)
        return text[0].upper() + text[1:] + self.stop

    def prose(self, most: int) -> str:
        return self.sentence_gap.join(self.sentence() for _ in range(self.dice.count(1, most)))

    def either(self, *sources: Source) -> Source:
        return self.dice.pick(*sources)

    def casing(self, capitals: float) -> Callable[[str], str]:
        return str.upper if self.dice.chance(capitals) else str.strip

    def patterned(self, *patterns: str) -> Source:
        pattern = self.dice.pick(*patterns)
        return lambda: self.spell(pattern)

    def numbers(self, decimals: int, digits: float, negatives: float = 0) -> Source:
        dice, spread = self.dice, self.dice.pick(0.3, 1, 1.5, 2.5)
        minus = dice.pick("-{}", "-{}", "−{}", "({})", "({})")

        def number() -> str:
            value = 10 ** max(digits - spread * dice.random(), -0.7)
            text = f"{value:,.{decimals}f}".translate(self.separators)
            return minus.format(text) if dice.random() < negatives else text

        return number

    def measurements(self) -> Source:
        """Figures of one kind, as a column of statistics holds them."""
        dice = self.dice
        if dice.chance(0.17):
            part, form = (
                self.numbers(dice.pick(0, 1, 1, 2), dice.uniform(1, 3)),
                dice.pick(*COMPOUNDS),
            )
            return lambda: form.format(part(), part())
        decimals = dice.pick(0, 0, 0, 0, 1, 1, 1, 2, 2, 3)
        digits = dice.uniform(0.5, 7.5 if decimals == 0 or dice.chance(0.2) else 2.5)
        number = self.numbers(decimals, digits, dice.pick(0, 0, 0, 0.1, 0.5))
        form = dice.weighted(
            {"{}": 40, "{}%": 4, "{} %": 1, "${}": 2, "({})": 2, "+{}": 1, "{} kg": 1, "< {}": 0.5}
        )
        return lambda: form.format(number())
