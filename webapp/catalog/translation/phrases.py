"""Finds every text that a player reads, by walking the built types, and puts others in their place."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from webapp.catalog.loading.file_listing import KIND_BY_FOLDER, kind_and_id
from webapp.catalog.loading.markup import parse_line
from webapp.catalog.loading.source_files import SourceFile
from webapp.game.content import Content
from webapp.game.story.plurals import FORMS, LANGUAGE, in_category
from webapp.game.story.script import Label, Letter, Scene, Way
from webapp.game.story.speech import HERO, Line, PluralLine
from webapp.game.story.values import DEPTH
from webapp.game.tavern.config import OTHER, TableConfig, TavernConfig
from webapp.game.vocabulary import Style

# A field with one of these names holds words for the player, whatever type it is on. So does every line.
SENTENCES = {
    "about", "hint", "plain", "says", "greeting", "text", "quips", "epithet", "text_open", "text_boss", "text_won",
}  # fmt: skip
WORDED = {"name", *SENTENCES}  # only sentences take values and markup
# A msgctxt begins with its struct's name. Translators' files hold these, so a renamed struct keeps its old word.
_CONTEXT_WORDS = {
    "Champion": "guardian", "NewHero": "hero", "QuestEntry": "entry", "RiddleConfig": "riddle", "WayDeeper": "way",
    "ElementDefinition": "element", "Stance": "phase",
}  # fmt: skip
_SPOKEN_BY_ENEMIES = {"says", "quips"}
# The sentences of these kinds, and all that enemies say, are kept in replays.
_SHOWN_IN_FIGHTS = {"Effect", "Perk", "Status", "Trick"}


class Phrase(Struct, frozen=True):
    context: str  # a speaker's id, or else words with a space between them, which no speaker has
    text: str
    file: str
    marked: bool = False  # its markup is parsed as it loads
    addressed: bool = False  # it may name the hero
    is_sentence: bool = False  # it may hold values and markup
    own_value: str | None = None  # a placeholder that only this kind of text has
    is_template: bool = False  # the browser fills in its placeholders, as it does the interface's

    @property
    def keys(self) -> tuple[tuple[str, str], tuple[str, str]]:
        """The context and msgid of its entry in a PO file: in the singular, and in the plural."""
        return (self.context, in_category(self.text, "one")), (self.context, in_category(self.text, "other"))


Say = Callable[[Phrase], str]
_Worded = TypeVar("_Worded", bound=Struct)


def reword(say: Say, file: str, built: Any, language: str = "") -> Any:
    """Replaces each text in what a file was built into. Ids and marks stay, so saves are unaffected."""
    return _PhraseVisitor(say, file, kind_and_id(file)[1], language).through(built)


def file_by_file(content: Content, change: Callable[[str, Any], Any]) -> Content:
    folders = {
        folder: {name: change(f"{folder}/{name}.json", thing) for name, thing in things.items()}
        for folder in KIND_BY_FOLDER
        if folder != "tavern" and (things := getattr(content, folder, None))
    }
    wilds = content.wilds and change("wilds.json", content.wilds)
    riddle = content.riddle and change("riddle.json", content.riddle)
    tavern = content.tavern and change("tavern.json", content.tavern)
    folders["tables"] = {name: change(f"tavern/{name}.json", table) for name, table in content.tables.items()}
    game = change("game.json", content.game)
    return replace(content, game=game, wilds=wilds, riddle=riddle, tavern=tavern, **folders)


def interface_phrase(key: str, words: str) -> Phrase:
    return Phrase(f"interface {key}", words, "text.json", is_template=True)


def reword_interface(text: dict[str, str], sources: Mapping[str, SourceFile], say: Say) -> dict[str, str]:
    """Replaces the interface's texts, and adds the ribbons, so that languages can share a scenery file."""
    interface = {key: words and say(interface_phrase(key, words)) for key, words in text.items()}
    return interface | {f"ribbon.{phrase.text}": say(phrase) for phrase in _ribbons(sources)}


def _ribbons(sources: Mapping[str, SourceFile]) -> Iterator[Phrase]:
    for file in (file for file in sources if kind_and_id(file)[0] == "scenery"):
        for ribbon in sources[file].data.get("ribbons", {}).values():
            if isinstance(ribbon, dict) and ribbon.get("name"):
                yield Phrase("node name", ribbon["name"], file)


@dataclass
class _PhraseVisitor:
    say: Say
    file: str
    owner: str
    language: str  # that `say` translates into

    def through(self, value: Any, kind: Phrase | None = None) -> Any:
        """`kind` is a blank phrase that describes the strings in the value, if they are words for the player."""
        match value:
            case str() if kind and value:
                return self._said(replace(kind, text=value))
            case Line():
                return self._line(value, value.speaker or "scene narration")
            case Way(text=text) if text:
                said = self._sentence(HERO, text)
                locked = value.locked and self._sentence("choice locked", value.locked)
                return replace(value, text=said, original=text, locked=locked)
            case Letter():
                greeting = self._sentence("letter greeting", value.greeting)
                paragraphs = tuple(self._line(paragraph, "letter paragraph") for paragraph in value.paragraphs)
                return replace(value, greeting=greeting, paragraphs=paragraphs)
            case Scene():
                return replace(value, steps=self.through(value.steps))
            case TavernConfig():
                return self._tavern(value)
            case TableConfig():
                return self._table(value)
            case Struct() if not isinstance(value, Label):
                fields = {name: self._field(value, name) for name in value.__struct_fields__}
                changes = {name: new for name, new in fields.items() if new != getattr(value, name)}
                # The rules know some defaults by their identity.
                return replace(value, **changes) if changes else value
            case tuple():
                return tuple(self.through(entry, kind) for entry in value)
            case dict():
                return {key: self.through(entry, kind) for key, entry in value.items()}
        return value

    def _said(self, phrase: Phrase) -> str:
        """A translation's plural forms are marked with its language, since the text beside it may be untranslated."""
        if (said := self.say(phrase)) == phrase.text or not self.language:
            return said
        return FORMS.sub(lambda block: f"{block[0][:-1]}|{LANGUAGE}:{self.language}}}", said)

    def _sentence(self, context: str, words: str) -> str:
        return self._said(Phrase(context, words, self.file, addressed=True, is_sentence=True))

    def _line(self, line: Line, context: str) -> Line:
        written = line.written if isinstance(line, PluralLine) else _marked_up(line.spans)
        said = written and self.say(Phrase(context, written, self.file, marked=True, addressed=True, is_sentence=True))
        return line if said == written else parse_line(line.speaker, said, line.mood, self.language)

    def _tavern(self, tavern: TavernConfig) -> TavernConfig:
        regulars = {who: self._plain(regular, "about") for who, regular in tavern.regulars.items()}
        return self._plain(replace(tavern, regulars=regulars), "name", "guests", "phrases")

    def _table(self, table: TableConfig) -> TableConfig:
        """A table game's `rules` hold no words."""
        regulars = {
            who: replace(regular, lines=self.through(regular.lines, Phrase(who, "", self.file, own_value=OTHER[1:-1])))
            for who, regular in table.regulars.items()
        }
        words = {
            key: self.say(Phrase(f"{self.owner} word {key}", text, self.file, is_template=True))
            for key, text in table.words.items()
        }
        pages = tuple(self._plain(page, "title", "text") for page in table.help)
        return self._plain(replace(table, regulars=regulars, words=words, help=pages), "name", "blurb", "lessons")

    def _plain(self, struct: _Worded, *names: str) -> _Worded:
        """Replaces the texts in these fields, which take no values or markup."""
        blanks = {name: Phrase(f"{self.owner} {name}", "", self.file) for name in names}
        return replace(struct, **{name: self.through(getattr(struct, name), blank) for name, blank in blanks.items()})

    def _field(self, struct: Struct, name: str) -> Any:
        return self.through(
            getattr(struct, name), self._kind_of(type(struct).__name__, name) if name in WORDED else None
        )

    def _kind_of(self, struct: str, field: str) -> Phrase:
        spoken = field in _SPOKEN_BY_ENEMIES and self.file.startswith("enemies/")
        context = self.owner if spoken else f"{_CONTEXT_WORDS.get(struct, struct.lower())} {field}"
        # The riddle is played apart from any save, on a page of its own.
        is_sentence = (field in SENTENCES or struct == "Credit") and self.file != "riddle.json"
        replayed = spoken or field in ("quips", "epithet") or struct in _SHOWN_IN_FIGHTS or context == "guardian says"
        own_value = DEPTH if context.startswith("way text") else "foe" if context == "guardian name" else None
        return Phrase(context, "", self.file, False, is_sentence and not replayed, is_sentence, own_value)


def _marked_up(spans: Any) -> str:
    """Markup that parses to these spans."""
    written = ""
    opened: list[tuple[Style, ...]] = [()]  # the styles in force at each depth
    for span in spans:
        while span.styles[: len(opened[-1])] != opened[-1]:
            written += "[/]"
            opened.pop()
        written += "[pause]" * span.pause
        if fresh := span.styles[len(opened[-1]) :]:
            written += f"[{' '.join(fresh)}]"
            opened.append(span.styles)
        written += span.text.replace("[", "[[")
    return written + "[/]" * (len(opened) - 1)
