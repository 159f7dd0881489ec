"""Fills in the values in a text: `{hero}`, `{coins}`, `{count:oil}`, `{item:flask}` and their plural forms."""

import re

from msgspec.structs import replace

from webapp.game.state import State
from webapp.game.story.plurals import FORMS, LANGUAGE, forms_of, plural_rule
from webapp.game.story.speech import HERO_NAME, NUMBER, Line, PluralLine, Span, isolated
from webapp.game.turn import Situation

DEPTH = "depth"  # a number in the goals of the Wilds only
_NUMBER = re.compile(rf"{NUMBER}|{DEPTH}")
_NUMBER_IN_BRACES = re.compile(rf"\{{({_NUMBER.pattern})\}}")


def number(state: State, name: str) -> int:
    kind, _, of = name.partition(":")
    match kind:
        case "count":
            return state.counters.get(of, 0)
        case "item":
            return state.hero.count(of)
        case "coins":
            return state.purse.coins
    return state.run.depth if state.run else 0


def fill(now: Situation, words: str, name: str | None = None) -> str:
    """Fills in a text whose markup the browser reads. The hero's name, or `name`, is escaped so that it stays text."""
    if "{" not in words:
        return words

    def form(block: re.Match[str]) -> str:
        if not _NUMBER.fullmatch(block[1]):
            return block[0]
        forms = forms_of(block)
        category = plural_rule(forms.get(LANGUAGE, now.content.game.language))(number(now.state, block[1]))
        return forms.get(category, forms.get("other", ""))

    words = _with_numbers(now.state, FORMS.sub(form, words))
    name = now.state.hero.name if name is None else name
    return words.replace(HERO_NAME, isolated(name.replace("[", "[["), words))


def spans_of(now: Situation, line: Line) -> tuple[Span, ...]:
    """Fills in a line. Its markup was parsed at load time, so a name can never be read as markup."""
    spans = line.spans
    if isinstance(line, PluralLine):
        spans = line.forms[plural_rule(line.language or now.content.game.language)(number(now.state, line.number))]
    name = isolated(now.state.hero.name, "".join(span.text for span in spans))
    return tuple(replace(span, text=_with_numbers(now.state, span.text).replace(HERO_NAME, name)) for span in spans)


def _with_numbers(state: State, words: str) -> str:
    return _NUMBER_IN_BRACES.sub(lambda found: str(number(state, found[1])), words)
