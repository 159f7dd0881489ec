"""Reads and writes gettext PO files, entry by entry.

Babel's own reader is not used: it drops repeated entries, unknown headers and a file's last comments.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath

from babel.messages.pofile import escape, unescape
from msgspec import Struct
from msgspec.structs import replace

from webapp.catalog.problems import MOST_PER_FILE, ContentError, problem_at
from webapp.catalog.translation.gettext_plurals import form_places

LARGEST_PO = 4 * 1024 * 1024  # it holds the whole game twice
LONGEST_TEXT = 20_000  # characters of a line, or of one msgid or msgstr
MOST_STRINGS = 30  # in one entry
TAG = re.compile(r"^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8}){0,3}$")
TAG_HINT = "a language is named by its code, such as fr, pt-BR or zh-Hans"
_COMMENT = re.compile(r"#(?!~).*|#~\|.*")
_STRING = re.compile(r'(#~\s*)?(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s*)?("(?:[^"\\]++|\\.)*+")')
_CHARSET = re.compile(rb"(?i)content-type:[^\\]*?charset\s*=\s*([\w.:-]+)")
_COMMENT_ORDER = {"#.": 1, "#:": 2, "#,": 3, "#|": 4}  # as gettext has them, after the translator's own


class Message(Struct, frozen=True):
    """One entry, with all that is written of it. The header is the one with no text."""

    context: str
    text: str
    strings: dict[str, str]  # by keyword: msgstr, or else msgid_plural and each msgstr[n]
    comments: tuple[str, ...] = ()  # whole lines
    obsolete: bool = False
    line: int = 0  # of its msgid
    written: tuple[str, ...] = ()  # its lines in the file

    @property
    def key(self) -> tuple[str, str]:
        return self.context, self.text

    @property
    def fuzzy(self) -> bool:
        return any(line.startswith("#,") and "fuzzy" in re.split(r"[,\s]+", line) for line in self.comments)

    @property
    def translated(self) -> bool:
        return any(words.strip() for keyword, words in self.strings.items() if keyword.startswith("msgstr"))

    @property
    def playable(self) -> bool:
        return bool(self.text and self.forms and all(self.forms) and not (self.fuzzy or self.obsolete))

    @property
    def forms(self) -> list[str]:
        """The translation, or each of its plural forms in order."""
        return [words.strip() for keyword, words in sorted(self.strings.items()) if keyword.startswith("msgstr")]

    @property
    def plural(self) -> bool:
        return "msgid_plural" in self.strings

    def changed(self, **changes: object) -> "Message":
        """A copy with these changes. It keeps its written layout only if nothing differs."""
        message = replace(self, **changes)
        return self if message == self else replace(message, written=())


class PoFile(Struct, frozen=True):
    messages: list[Message]
    last_comments: tuple[str, ...] = ()


class PoEntry(Struct, frozen=True):
    context: str
    text: str
    forms: dict[str, str]  # by plural category; a plain entry has only `other`
    line: int
    plural: str = ""  # its msgid_plural


def decode_po(written: bytes) -> str:
    """Decodes a PO file as UTF-8 if it is, or else as its header says. The header then says UTF-8, as it is saved."""
    try:
        return written.decode()
    except UnicodeDecodeError:
        if stated := _CHARSET.search(written, 0, LONGEST_TEXT):
            with suppress(LookupError, ValueError):
                relabelled = written[: stated.start(1)] + b"UTF-8" + written[stated.end(1) :]
                return relabelled.decode(stated[1].decode()).encode().decode()  # which refuses half a surrogate pair
        raise


def parse_po(file: str, text: str) -> PoFile:
    """Parses a PO file. Raises `ContentError`."""
    lines = text.split("\n")
    if not TAG.fullmatch(PurePosixPath(file).stem):
        raise ContentError(problem_at(file, lines, 1, 1, f"rename this file: {TAG_HINT}"))
    blocks, faults = _blocks(lines)
    last_comments = () if blocks[-1].first("msgid") else tuple(blocks.pop().comment_out())
    unfinished = (block.strings[-1].line for block in blocks if not block.first("msgstr"))
    if faults := faults or [(line, "this entry has no msgstr") for line in islice(unfinished, MOST_PER_FILE + 1)]:
        raise ContentError(*(problem_at(file, lines, line, 1, advice) for line, advice in faults))
    return PoFile([message for block in blocks for message in block.messages()], last_comments)


def entries_in(file: str, text: str) -> list[PoEntry]:
    """The translations that are ready for players. Of repeated ones, the first counts."""
    entries: dict[tuple[str, str], PoEntry] = {}
    messages = parse_po(file, text).messages
    header = header_of(messages)
    for message in (message for message in messages if message.playable):
        words = message.forms
        forms = {"other": words[-1]}
        if message.plural:
            places = form_places(PurePosixPath(file).stem, header)
            forms |= {category: words[place] for category, place in places.items() if place < len(words)}
        plural = message.strings.get("msgid_plural", "")
        entries.setdefault(message.key, PoEntry(*message.key, forms, message.line, plural))
    return list(entries.values())


def header_of(messages: Iterable[Message]) -> str:
    """The fields of a file's header, or nothing."""
    return next((message.strings.get("msgstr", "") for message in messages if message.key == ("", "")), "")


def format_po(po: PoFile) -> str:
    blocks = [*(message.written or _format_message(message) for message in po.messages), po.last_comments]
    return "".join("\n".join(lines) + "\n\n" for lines in blocks if lines)


def without_repeats(messages: Iterable[Message]) -> list[Message]:
    """Merges repeated entries, which gettext refuses. The best stays, with the others' work as comments."""
    groups: dict[tuple[str, str], list[Message]] = {}
    for message in messages:
        groups.setdefault(message.key, []).append(message)
    return [_folded(group) for group in groups.values()]


def _folded(group: list[Message]) -> Message:
    best, *others = sorted(group, key=lambda each: (not each.playable, not each.translated, each.obsolete))
    kept = []
    for other in others:
        kept += [line for line in other.comments if not line.startswith(("#:", "#,", "#|"))]
        if other.translated and other.strings != best.strings:
            kept += [f"# Also translated as: {keyword} {escape(words)}" for keyword, words in other.strings.items()]
    comments = (*best.comments, *(line for line in dict.fromkeys(kept) if line not in best.comments))
    return best.changed(comments=comments, obsolete=all(message.obsolete for message in group))


def _format_message(message: Message) -> list[str]:
    comments = sorted(message.comments, key=lambda line: _COMMENT_ORDER.get(line[:2], 0))
    lines = []
    context = {"msgctxt": message.context} if message.context else {}
    for keyword, words in (context | {"msgid": message.text} | message.strings).items():
        parts = [escape(part) for part in re.findall(r".*\n|.+", words)]
        lines += [f'{keyword} ""', *parts] if len(parts) > 1 else [f"{keyword} {escape(words)}"]
    if message.obsolete:
        return [*(re.sub(r"^#\|", "#~|", line) for line in comments), *(f"#~ {line}" for line in lines)]
    return [*comments, *lines]


@dataclass
class _String:
    keyword: str
    words: str
    obsolete: bool
    line: int


@dataclass
class _Block:
    """The lines of one entry."""

    written: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    strings: list[_String] = field(default_factory=list)
    settled: int = 0  # how many of its first lines `comment_out` has dealt with

    def first(self, keyword: str) -> _String | None:
        return next((string for string in self.strings if string.keyword.partition("[")[0] == keyword), None)

    def comment_out(self) -> list[str]:
        """Makes comments of its lines, for a block with no msgid, as when that alone was commented out."""
        lines = [
            line if _COMMENT.fullmatch(line) else f"# {line}" for line in map(str.strip, self.written[self.settled :])
        ]
        self.written[self.settled :] = self.comments[self.settled :] = lines
        self.strings, self.settled = [], len(self.written)
        return self.comments

    def messages(self) -> Iterator[Message]:
        """Yields the block's entry. A second msgstr under one msgid is read as a repeat of it."""
        context, text = self.first("msgctxt"), self.first("msgid")
        assert text
        versions: list[dict[str, _String]] = [{}]
        for string in self.strings:
            if string.keyword not in ("msgctxt", "msgid"):
                if string.keyword in versions[-1]:
                    versions.append({})
                versions[-1][string.keyword] = string
        for version in versions:
            yield Message(
                context=context.words if context else "",
                text=text.words,
                strings={keyword: string.words for keyword, string in version.items()},
                comments=tuple(self.comments),
                obsolete=any(string.obsolete for string in version.values()),
                line=text.line,
                written=tuple(self.written) if len(versions) == 1 else (),
            )


def _blocks(lines: list[str]) -> tuple[list[_Block], list[tuple[int, str]]]:
    """Splits lines into entries. Also returns the first lines that cannot be read, with advice."""
    blocks, faults = [_Block()], list[tuple[int, str]]()
    for number, written in enumerate(lines, 1):
        if (line := written.strip()) in ("", "#~"):
            continue
        if len(faults) > MOST_PER_FILE:
            break
        if len(line) > LONGEST_TEXT:
            return blocks, [*faults, (number, f"this line is over the limit of {LONGEST_TEXT:,} characters")]
        string, is_comment = _STRING.fullmatch(line), _COMMENT.fullmatch(line)
        keyword = string[2] if string else None
        block = blocks[-1]
        begins = keyword in ("msgctxt", "msgid")
        if block.first("msgid") and (begins or (is_comment and block.first("msgstr"))):
            blocks.append(block := _Block())
        elif begins and (block.first("msgstr") or (keyword == "msgctxt" and block.strings)):
            block.comment_out()
        block.written.append(written)
        if is_comment:
            block.comments.append(re.sub(r"^#~\|", "#|", line))
        elif string and keyword:
            block.strings.append(_String(keyword, unescape(string[3]), bool(string[1]), number))
        elif string and block.strings:
            block.strings[-1].words += unescape(string[3])
        else:
            advice = 'expected msgctxt, msgid or msgstr, then text in straight quotes; write \\" for a quote within it'
            faults.append((number, advice))
        if len(block.strings) > MOST_STRINGS or (block.strings and len(block.strings[-1].words) > LONGEST_TEXT):
            limits = f"{MOST_STRINGS} texts, each of {LONGEST_TEXT:,} characters"
            return blocks, [*faults, (number, f"this entry is over the limit of {limits}")]
    return blocks, faults
