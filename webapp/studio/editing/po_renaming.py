"""Follows a renamed id through a PO file: its speakers, its values, and the files that it refers to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from webapp.catalog.editing.json_writer import BOM
from webapp.catalog.translation.po import Message, PoFile, format_po, parse_po, without_repeats
from webapp.studio.editing.rename_rules import Rename


@dataclass
class PoRenamer:
    rename: Rename
    moves: dict[str, str]
    said: set[tuple[str, str]]  # each context and text that the game has after the rename

    def rewrite(self, file: str, written: str) -> str:
        """Returns a PO file's new text. Entries that do not hold the id stay as they are written."""
        po = parse_po(file, re.sub(r"\r\n?", "\n", written.removeprefix(BOM)))
        messages = [successor for message in po.messages for successor in self._follow(message)]
        if messages == po.messages:
            return written
        text = format_po(PoFile(without_repeats(messages), po.last_comments))
        return (BOM if written.startswith(BOM) else "") + (text.replace("\n", "\r\n") if "\r\n" in written else text)

    def _follow(self, message: Message) -> Iterator[Message]:
        rename, text = self.rename, normalize("NFC", message.text)
        message = message.changed(
            text=rename.in_values(message.text),
            strings={keyword: rename.in_values(words) for keyword, words in message.strings.items()},
            comments=tuple(map(self._comment, message.comments)),
        )
        if rename.kind not in ("character", "enemy") or normalize("NFC", message.context) != rename.old:
            yield message
            return
        # A character and an enemy may have shared the id, and even the words.
        if stays := (rename.old, text) in self.said:
            yield message
        if not stays or (rename.new, text) in self.said:
            yield message.changed(context=rename.new)

    def _comment(self, line: str) -> str:
        if line.startswith("#:"):
            for old, new in self.moves.items():
                line = line.replace(f"\u2068{old}\u2069", new).replace(f" {old}", f" {new}")
        return self.rename.in_values(line)
