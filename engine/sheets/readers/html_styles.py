"""Tell which elements an HTML page hides on a screen."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import cssselect2
import tinycss2
from lxml import etree

from tablemill.engine.errors import DocumentError

HIDING_VALUES = {"display": {"none"}, "visibility": {"hidden", "collapse"}, "mso-hide": {"all"}}
HIDING_PROPERTY = re.compile("|".join(HIDING_VALUES), re.IGNORECASE)
MAY_HIDE = re.compile(r"display\s*:\s*none|visibility\s*:\s*[hc]|mso-hide", re.IGNORECASE)
STYLE_SHEET = re.compile(r"<style.*?(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
SCREENS = {"", "all", "screen", "only screen"}  # any other medium applies only sometimes


class Declaration(NamedTuple):
    name: str
    hides: bool
    is_important: bool


class Styles:
    """Knows what a page's style sheets say of each element. These are numbered in order, from 0."""

    def __init__(self, page: str) -> None:
        # Matching needs the page's whole tree, which few pages are worth.
        has_rules = any(map(MAY_HIDE.search, STYLE_SHEET.findall(page)))
        self._matched = dict(_match_rules(page)) if has_rules else {}

    def hide(self, number: int, tag: str, attributes: Mapping[str, str]) -> bool:
        if tag in ("html", "body"):  # a script shows these once the page has loaded
            return False
        # Excel hides in a `span` the end of a text that is too long for its column.
        style = attributes.get("style") if attributes and tag != "span" else None
        declared = self._matched.get(number, ())
        if style and HIDING_PROPERTY.search(style):
            declared += _declarations(style)
        return _hides(declared, "hidden" in attributes)


@lru_cache(maxsize=256)
def _hides(declared: tuple[Declaration, ...], is_marked_hidden: bool) -> bool:
    """For each property the last declaration holds, or the last that is important."""
    ranked = sorted(declared, key=attrgetter("is_important"))
    return any(
        ({"display": is_marked_hidden} | {name: hides for name, hides, _ in ranked}).values()
    )


def _match_rules(page: str) -> Iterator[tuple[int, tuple[Declaration, ...]]]:
    """Yield each element that a rule matches, with its declarations from the weakest."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(page.encode(), parser)
    if parser.error_log.filter_types([etree.ErrorTypes.ERR_RESOURCE_LIMIT]):
        raise DocumentError("its HTML is nested too deeply to tell what it hides; save it as xlsx")
    roots = [] if root is None else root.xpath("/*")  # some exports join several pages
    matcher = cssselect2.Matcher()
    for sheet in (sheet for root in roots for sheet in root.iter("style")):
        if _is_for_screen(sheet.get("media", "")):
            _add_rules(matcher, sheet.text or "")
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


def _add_rules(matcher: cssselect2.Matcher, css: str) -> None:
    for rule in tinycss2.parse_stylesheet(css):
        if rule.type == "qualified-rule":
            if declared := _declarations(tinycss2.serialize(rule.content)):
                with suppress(cssselect2.SelectorError):  # a browser skips such a rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declared)
        elif (
            rule.type == "at-rule"
            and rule.lower_at_keyword == "media"
            and _is_for_screen(tinycss2.serialize(rule.prelude))
        ):
            _add_rules(matcher, tinycss2.serialize(rule.content or ()))


def _is_for_screen(media: str) -> bool:
    return any(medium.strip() in SCREENS for medium in media.lower().split(","))


@lru_cache(maxsize=256)
def _declarations(css: str) -> tuple[Declaration, ...]:
    """List the declarations that hide an element, or show it."""
    return tuple(
        Declaration(name, tinycss2.serialize(each.value).strip().lower() in hiding, each.important)
        for each in tinycss2.parse_blocks_contents(
            tinycss2.parse_component_value_list(css, skip_comments=True)
        )
        if each.type == "declaration" and (hiding := HIDING_VALUES.get(name := each.lower_name))
    )
