"""Tell which elements an HTML page hides on a screen, and which it strikes out or raises."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import cssselect2
import tinycss2
from lxml import etree

from tablemill.engine.errors import DocumentError

STRIKE, RAISE = "text-decoration", "vertical-align"
STRIKING_TAGS = {"s", "strike", "del"}
# The words that turn a property on. All but the last two hide an element.
ON_WORDS = {
    "display": {"none"},
    "visibility": {"hidden", "collapse"},
    "mso-hide": {"all"},
    STRIKE: {"line-through"},
    RAISE: {"super"},
}
KNOWN_PROPERTY = re.compile("|".join(ON_WORDS), re.IGNORECASE)
MAY_MATTER = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*[hc]|mso-hide|line-through|align\s*:\s*super",
    re.IGNORECASE,
)
STYLE_SHEET = re.compile(r"<style.*?(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
WIDE_SCREEN = re.compile(r"(only )?(all|screen)?(( and )?\(min-width:[^)]*\))?")


class Declaration(NamedTuple):
    name: str
    is_on: bool
    is_important: bool


Rule = tuple[list[tinycss2.ast.Node], tuple[Declaration, ...]]  # its selectors come first


class Look(NamedTuple):
    is_hidden: bool = False
    is_struck: bool = False
    is_raised: bool = False


class Styles:
    """Knows what a page's style sheets say of each element. These are numbered in order, from 0."""

    def __init__(self, page: str) -> None:
        # Matching needs the page's whole tree, which few pages are worth.
        has_rules = any(map(MAY_MATTER.search, STYLE_SHEET.findall(page)))
        self._matched = dict(_match_rules(page)) if has_rules else {}

    def look(self, number: int, tag: str, attributes: Mapping[str, str], outer: Look) -> Look:
        """Tell how an element looks. It cannot undo what hides or strikes the `outer` one."""
        style = attributes.get("style") if attributes else None
        inline = _declarations(style) if style and KNOWN_PROPERTY.search(style) else ()
        return _look(tag, "hidden" in attributes, self._matched.get(number, ()), inline, outer)


@lru_cache(maxsize=256)
def _look(
    tag: str,
    is_marked_hidden: bool,
    matched: tuple[Declaration, ...],
    inline: tuple[Declaration, ...],
    outer: Look,
) -> Look:
    """For each property the last declaration holds, or the last that is important."""
    if tag == "span":  # Excel hides in one the end of a text that is too long for its column
        inline = tuple(each for each in inline if each.name in (STRIKE, RAISE))
    ranked = sorted(matched + inline, key=attrgetter("is_important"))
    is_on = {"display": is_marked_hidden} | {each.name: each.is_on for each in ranked}
    is_struck = is_on.pop(STRIKE, tag in STRIKING_TAGS)
    is_raised = is_on.pop(RAISE, False) or tag == "sup"
    # A script shows a hidden page once it has loaded.
    is_hidden = any(is_on.values()) and tag not in ("html", "body")
    return Look(
        outer.is_hidden or is_hidden, outer.is_struck or is_struck, outer.is_raised or is_raised
    )


def _match_rules(page: str) -> Iterator[tuple[int, tuple[Declaration, ...]]]:
    """Yield each element that a rule matches, with its declarations from the weakest."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(page.encode(), parser)
    if parser.error_log.filter_types([etree.ErrorTypes.ERR_RESOURCE_LIMIT]):
        raise DocumentError("its HTML is nested too deeply to tell what it hides; save it as xlsx")
    roots = [] if root is None else root.xpath("/*")  # some exports join several pages
    sheets = (sheet for root in roots for sheet in root.iter("style"))
    texts = (sheet.text or "" for sheet in sheets if _is_for_screen(sheet.get("media", "")))
    matcher = _matcher([rule for css in texts for rule in _rules(css)])
    implied = {body for root in roots for body in _add_bodies(root)}
    trees = (cssselect2.ElementWrapper.from_html_root(root).iter_subtree() for root in roots)
    written = (each for tree in trees for each in tree if each.etree_element not in implied)
    for number, element in enumerate(written):
        if rules := matcher.match(element):
            yield number, tuple(each for *_, pseudo, own in rules if not pseudo for each in own)


def _add_bodies(root: etree._Element) -> Iterator[etree._Element]:
    """Put each table's bare rows into a `tbody`, as a browser does, since selectors name it."""
    for table in list(root.iter("table")):
        body = None
        for child in table.findall("*"):
            if child.tag != "tr":
                body = None
                continue
            if body is None:
                child.addprevious(body := table.makeelement("tbody"))
                yield body
            body.append(child)


def _matcher(rules: Sequence[Rule]) -> cssselect2.Matcher:
    # Some selectors take long to match in a long table, so rules with nothing to undo are dropped.
    in_use = {each.name for _, declared in rules for each in declared if each.is_on}
    in_use |= {"display", STRIKE}  # which an attribute or a tag may turn on
    matcher = cssselect2.Matcher()
    for prelude, declared in rules:
        if in_use.isdisjoint(each.name for each in declared):
            continue
        # A browser knows more selectors, so one that is unknown here spoils no others.
        for is_comma, tokens in groupby(prelude, lambda token: token == ","):
            with suppress(cssselect2.SelectorError):
                for selector in [] if is_comma else cssselect2.compile_selector_list([*tokens]):
                    matcher.add_selector(selector, declared)
    return matcher


def _rules(css: str) -> Iterator[Rule]:
    for rule in tinycss2.parse_stylesheet(css):
        if rule.type == "qualified-rule":
            yield rule.prelude, _declarations(tinycss2.serialize(rule.content))
        elif rule.type == "at-rule" and (
            rule.lower_at_keyword == "layer"
            or (
                rule.lower_at_keyword == "media"
                and _is_for_screen(tinycss2.serialize(rule.prelude))
            )
        ):
            yield from _rules(tinycss2.serialize(rule.content or ()))


def _is_for_screen(media: str) -> bool:
    return any(WIDE_SCREEN.fullmatch(medium.strip()) for medium in media.lower().split(","))


@lru_cache(maxsize=256)
def _declarations(css: str) -> tuple[Declaration, ...]:
    """List the declarations that hide, strike or raise an element, or undo that."""
    return tuple(
        Declaration(
            name, bool(on & {*tinycss2.serialize(each.value).lower().split()}), each.important
        )
        for each in tinycss2.parse_blocks_contents(
            tinycss2.parse_component_value_list(css, skip_comments=True)
        )
        if each.type == "declaration"
        and (on := ON_WORDS.get(name := each.lower_name.removesuffix("-line")))
    )
