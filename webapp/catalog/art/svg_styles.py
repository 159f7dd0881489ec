"""Moves a drawing's CSS onto its elements, so that no rule can reach another drawing on the page."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element
from zlib import crc32

import cssselect2
import tinycss2

from webapp.catalog.art.flaws import Flaw, TooLargeError

MOST_MATCHES = 500_000  # of a rule with an element
# These become attributes, which is where the game reads and changes them.
_PRESENTATION = re.compile(
    r"(fill|stroke|stop|flood|clip|marker)-[a-z]+|fill|stroke|opacity|display|visibility|overflow|color|mask|filter"
    r"|paint-order|vector-effect"
)
_UNWANTED = re.compile(r"-[a-z].*|enable-background|transition.*")
_ANIMATING = ("animation", "animation-name")

Declaration = tuple[bool, str, str]  # whether it is !important, its property and its value


def inline_styles(root: Element) -> Iterator[Flaw]:
    """Applies `<style>` rules and `style` attributes in the order of CSS's cascade. Only `@keyframes` stay behind."""
    matcher, matches = cssselect2.Matcher(), 0
    renamed: dict[str, str] = {}
    for sheet in root.iter("style"):
        rules = tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True)
        yield from _add_rules(matcher, (rule for rule in rules if not _is_keyframes(rule)))
        sheet.text = "".join(_own_keyframes(rule, renamed) for rule in rules if _is_keyframes(rule))
    settled = []
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        rules = [declarations for _, _, pseudo, declarations in matcher.match(wrapper) if not pseudo]
        if (matches := matches + len(rules)) > MOST_MATCHES:
            raise TooLargeError(f"applies its style rules over the limit of {MOST_MATCHES:,} times")
        rules.append(_own_declarations(wrapper.etree_element.get("style", "")))
        cascade = sorted((each for rule in rules for each in rule), key=lambda declaration: declaration[0])
        settled.append((wrapper.etree_element, {name: value for _, name, value in cascade}))
    for element, style in settled:  # only now, since selectors may test attributes
        for name in style.keys() & _ANIMATING:
            style[name] = re.sub(r"[\w-]+", lambda word: renamed.get(word[0], word[0]), style[name])
        _write(element, style)


def _is_keyframes(rule: Any) -> bool:
    """Whether a rule is a `@keyframes` that fetches nothing."""
    if rule.type != "at-rule" or rule.lower_at_keyword != "keyframes" or rule.content is None:
        return False
    return "url(" not in rule.serialize().lower()


def _own_keyframes(rule: Any, renamed: dict[str, str]) -> str:
    """Names the rule after its frames, since a name holds for the whole page, and notes that in `renamed`."""
    frames = tinycss2.serialize(rule.content).strip()
    name = renamed[tinycss2.serialize(rule.prelude).strip()] = f"frames-{crc32(frames.encode()):08x}"
    return f"@keyframes {name}{{{frames}}}"


def _add_rules(matcher: Any, rules: Iterable[Any]) -> Iterator[Flaw]:
    for rule in rules:
        if rule.type == "at-rule":
            name = f"@{rule.at_keyword}"
            yield Flaw(name, f"{name} is left out; the game reads only plain style rules and @keyframes")
        elif rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                written = tinycss2.serialize(rule.prelude).strip()[:60]
                yield Flaw(written, f"the style rule for {written!r} is left out; select by class, id or tag")
                continue
            declarations = _declarations(rule.content)
            for selector in selectors:
                matcher.add_selector(selector, declarations)


@lru_cache(maxsize=1024)
def _own_declarations(style: str) -> list[Declaration]:
    return _declarations(style)


def _declarations(css: str | Iterable[Any]) -> list[Declaration]:
    parsed = (each for each in tinycss2.parse_blocks_contents(css, skip_comments=True) if each.type == "declaration")
    found = (
        (each.important, each.name if each.name.startswith("--") else each.lower_name, tinycss2.serialize(each.value))
        for each in parsed
    )
    # Figma follows a colour with its Display P3 twin, which previews would paint black.
    return [
        (important, name, value.strip())
        for important, name, value in found
        if value.strip() and "color(" not in value and not _UNWANTED.fullmatch(name)
    ]


def _write(element: Element, style: dict[str, str]) -> None:
    element.attrib.pop("style", None)
    for name, value in list(style.items()):
        if _PRESENTATION.fullmatch(name) and "var(" not in value:
            element.set(name, style.pop(name))
        elif name == "transform" and not re.search(r"%|var\(|calc\(|turn|rad|e[XY]\(|3d", value):
            element.set(name, re.sub("px|deg", "", style.pop(name)))
    if style:
        element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))
