"""Changes a JSON file as its author would: only what differs, and in the layout that the file already has."""

import json
import re
import shutil
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from pathlib import Path
from secrets import token_hex
from typing import Any
from unicodedata import normalize

from json_source_map import calculate

BOM = "\ufeff"


@dataclass(eq=False)
class _Span:
    """A value as it is written. In an object, `start` is where its key begins."""

    start: int
    key_end: int
    value_start: int
    end: int
    key: str
    value: Any
    members: list["_Span"] = field(default_factory=list)


@dataclass(eq=False)
class _Member:
    """A member of the new data, and the written one that it takes over from."""

    old: _Span | None
    key: str
    value: Any


def rewrite(text: str, data: Any) -> str:
    """JSON `text`, changed to hold `data`. Written keys keep their order; a new one follows the key before it."""
    body = text.removeprefix(BOM)
    root = _spans(body)
    changed = _Writer(body).change(root, data, indent="")
    return (BOM if text.startswith(BOM) else "") + body[: root.start] + changed + body[root.end :]


def rewrite_file(path: Path, data: Any) -> None:
    save(path, rewrite(path.read_bytes().decode(), data).encode())


def save(path: Path, contents: bytes) -> None:
    """Replaces a file atomically, keeping its mode. A symbolic link is followed."""
    path = path.resolve()
    draft = path.with_name(f".{token_hex(8)}.tmp")
    try:
        draft.write_bytes(contents)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class _Writer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.step = found[1] if (found := re.search(r"\n([ \t]+)\S", text)) else "  "
        self.space = "" if re.match(r'\s*{\s*"[^"]*":\S', text) else " "

    def change(self, old: _Span, value: Any, indent: str | None) -> str:
        """The text for a value that replaces `old`. `indent` is its line's, or None in the middle of a line."""
        if _meaning(old.value) == _meaning(value):
            return self.text[old.value_start : old.end]
        if not (value and old.members and isinstance(value, dict if isinstance(old.value, dict) else list)):
            return self._fresh(value, indent)

        opening = self.text[old.value_start + 1 : old.members[0].start]
        gaps = {after.start: self.text[before.end : after.start] for before, after in pairwise(old.members)}
        gap = next(iter(gaps.values()), "," + (opening if "\n" in opening else self.space))
        written, neighbour = "", old.members[0]
        for member in _pair_keys(old, value) if isinstance(value, dict) else _pair_items(old, value):
            neighbour = member.old or neighbour
            gap = gaps.get(neighbour.start, gap)
            before = gap if written else opening
            inner = before.rpartition("\n")[2] if "\n" in before else None
            model = member.old or _nearest_alike(old.members, neighbour, member.value)
            written += before + (self._label(neighbour, member.key) if isinstance(value, dict) else "")
            written += self.change(model, member.value, inner) if model else self._fresh(member.value, inner)
        return self.text[old.value_start] + written + self.text[old.members[-1].end : old.end]

    def _label(self, like: _Span, key: str) -> str:
        same = _meaning(key) == _meaning(like.key)
        name = self.text[like.start : like.key_end] if same else self._fresh(key, None)
        return name + self.text[like.key_end : like.value_start]

    def _fresh(self, value: Any, indent: str | None) -> str:
        """Lays out a new value: a line for each member of a collection of objects, or else one line."""
        members = _values(value)
        tall = members and (indent == "" or all(isinstance(member, dict) for member in members))
        if indent is None or not tall:
            return json.dumps(value, ensure_ascii=False, separators=("," + self.space, ":" + self.space))
        inner = indent + self.step
        keyed = isinstance(value, dict)
        labels = [f"{self._fresh(key, None)}:{self.space}" if keyed else "" for key in value]
        lines = (
            self.newline + inner + label + self._fresh(member, inner)
            for label, member in zip(labels, members, strict=True)
        )
        return "[{"[keyed] + ",".join(lines) + self.newline + indent + "]}"[keyed]


def _spans(text: str) -> _Span:
    # The library does not escape a slash in a key, so it is shown none, and a pointer's slashes count its depth.
    masked = re.sub(r"\\\\|(\\?/)", lambda found: "\ue000" * len(found[1]) if found[1] else found[0], text)
    trail: list[_Span] = []
    for pointer, entry in calculate(masked).items():
        at, end = entry.value_start.position, entry.value_end.position
        start, key_end = (entry.key_start.position, entry.key_end.position) if entry.key_start else (at, at)
        span = _Span(start, key_end, at, end, json.loads(text[start:key_end] or '""'), json.loads(text[at:end]))
        del trail[pointer.count("/") :]
        if trail:
            trail[-1].members.append(span)
        trail.append(span)
    return trail[0]


def _pair_items(old: _Span, items: list[Any]) -> list[_Member]:
    before, after = [_meaning(span.value) for span in old.members], [_meaning(item) for item in items]
    return [
        _Member(span, "", items[index])
        for _, old_from, old_to, new_from, new_to in SequenceMatcher(None, before, after, False).get_opcodes()
        for span, index in zip_longest(old.members[old_from:old_to], range(new_from, new_to))
        if index is not None
    ]


def _pair_keys(old: _Span, record: dict[str, Any]) -> list[_Member]:
    places = [_Member(span, "", None) for span in old.members]
    by_key = {_meaning(span.key): place for span, place in zip(old.members, places, strict=True)}
    kept = {key: by_key.pop(_meaning(key)) for key in record if _meaning(key) in by_key}
    vacant = list(by_key.values())

    at = 0
    for key, value in record.items():
        place = kept.get(key)
        if not place:
            # A key was renamed if another has gone that had its value, or else its position.
            twins = [gone for gone in vacant if gone.old and _meaning(gone.old.value) == _meaning(value)]
            place = next(iter(twins + [gone for gone in places[at : at + 1] if gone in vacant]), None)
            if place:
                vacant.remove(place)
            else:
                places.insert(at, place := _Member(None, key, value))
        place.key, place.value = key, value
        at = places.index(place) + 1
    return [place for place in places if place not in vacant]


def _nearest_alike(spans: list[_Span], neighbour: _Span, value: Any) -> _Span | None:
    """The nearest value of the same shape, for a new one to copy its layout from."""
    alike = (span for span in spans if span.members and _shape(span.value) == _shape(value))
    return min(alike, key=lambda span: abs(span.start - neighbour.start), default=None)


def _shape(value: Any) -> tuple[bool, bool]:
    return isinstance(value, dict), all(isinstance(member, dict | list) for member in _values(value))


def _values(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _meaning(value: Any) -> str:
    """A comparison key, equal where the loader sees no difference: `3.0` is 3, but `true` is not 1."""
    if isinstance(value, dict):
        return "{" + ",".join(sorted(f"{_meaning(key)}:{_meaning(member)}" for key, member in value.items())) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_meaning, value)) + "]"
    if isinstance(value, str):
        return repr(normalize("NFC", value))
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)
