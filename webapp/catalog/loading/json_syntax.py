"""Words a JSON parser's error as the slip that caused it."""

import re
from json import JSONDecodeError

_PLAIN_MESSAGES = {
    "expecting value": "expected a value: text in quotes, a number, true, false, null, [ ] or { }",
    "expecting property name enclosed in double quotes": 'expected a key in double quotes, such as "name"',
    "expecting ':' delimiter": "expected a colon between the key and its value",
    "extra data": "the file has already ended here; there is a closing bracket too many above, or text after the last",
    "invalid \\escape": "a backslash starts a code such as \\n; write \\\\ for a backslash itself",
    "invalid control character": "text cannot hold a tab or other unseen character; use a space",
    "unterminated string starting": "the closing quote is missing",
}
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
_KEYWORDS = {"true": "true", "yes": "true", "false": "false", "no": "false", "null": "null", "none": "null"}
_TEXT_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"|[][{}]')
_CLOSERS = {"[": "]", "{": "}"}

Slip = tuple[int, str]  # a position in the text, and what is wrong there


def explain(error: JSONDecodeError) -> Slip:
    text, at = error.doc, error.pos
    before, rest = text[:at].rstrip(), text[at:]
    complaint = error.msg.lower().removesuffix(" at")
    if not text.strip():
        return at, "is empty"
    if not rest.strip():
        return at, f"ends too soon; {_unclosed(before)}"
    if "trailing comma" in complaint:  # Python 3.13 and later point at the comma itself
        return at, "trailing comma; remove it"
    if before.endswith(",") and rest[0] in "]}":
        return len(before) - 1, "trailing comma; remove it"
    if complaint.startswith("invalid"):
        return at, _within_text(before, rest) or _PLAIN_MESSAGES.get(complaint, complaint)
    if "delimiter" in complaint and "\n" not in text[len(before) : at] and (slip := _stray_quote(before, rest)):
        return slip
    if message := _foreign_character(rest):
        return at, message
    if "','" in complaint:
        return at, _after_a_value(text[:at], rest)
    if "':'" in complaint and rest[0] in ",}":
        return at, 'the text before this is in { }, so it needs a key, as in {"say": "…"}; a list goes in [ ]'
    if complaint.startswith("expecting") and rest[0] == "," and before.endswith((",", "[", "{")):
        return at, "one comma too many; remove it"
    return at, (complaint == "expecting value" and _bad_value(rest)) or _PLAIN_MESSAGES.get(complaint, complaint)


def _within_text(before: str, rest: str) -> str | None:
    if rest.startswith("\\'"):
        return "an apostrophe needs no backslash; remove it"
    if rest[0] != "\n":
        return None
    if before.rstrip(",]} ")[-1] in _CURLY_QUOTES:
        return 'this text ends with a curly quote; close it with a straight one: "'
    return "the closing quote is missing; text cannot run over a line"


def _stray_quote(before: str, rest: str) -> Slip | None:
    """Finds a quotation mark that ended a text too early, or too late, from what follows it on its line."""
    line = rest.partition("\n")[0]
    if not before.endswith('"') or '"' not in line or re.match(r'[][{}:;,=/#]|"[^"]*"\s*([]},:]|$)', line):
        return None
    if re.match(r'[\w$]+"\s*:', line) and (ending := re.search(r'[]}]*,\s*[{[]*"$', before)):
        return ending.start(), "the closing quote is missing"
    return len(before) - 1, 'this quotation mark ends the text; inside text write \\" or a curly \u201c \u201d'


def _foreign_character(rest: str) -> str | None:
    if rest.startswith(("//", "/*", "#")):
        return 'JSON has no comments; use a "note" key'
    if rest.startswith("```"):
        return "``` is Markdown, not JSON; remove this line"
    if rest[0] in f"'{_CURLY_QUOTES}":
        return 'text needs straight double quotes: "'
    if rest[0] == "\0":
        return "is not UTF-8; save it as UTF-8"
    return f"U+{ord(rest[0]):04X} looks like a space but is not one" if rest[0].isspace() else None


def _after_a_value(before: str, rest: str) -> str:
    """Explains what stands where a comma should, which the parser often notices only on a later line."""
    value_end = before.rstrip()
    if rest[0] in "]}":
        return f"this {rest[0]} comes too soon; {_unclosed(before)}"
    if rest[0] == ":":
        opener, line = _last_open_bracket(before)
        if opener == "[":
            return f"a key cannot stand in the [ ] of line {line}; put it in {{ }}, or close the list above it"
        return "one colon too many; a value with keys of its own goes in { }"
    if rest[0] == ";":
        return "expected a comma, not a semicolon"
    if before[-1].isdigit() and rest[0] not in '"[{':
        return "a number is written plainly, as 5 or 0.5, with no unit and no leading zero"
    if "\n" in before[len(value_end) :]:
        return f"a comma is missing at the end of line {_line_of(value_end)}"
    return "a comma is missing before this"


def _bad_value(rest: str) -> str | None:
    if re.match(r"[+.]\d", rest):
        return "a number is written plainly, as 5 or 0.5"
    if not (word := re.match(r"[^\W\d]\w*", rest)):
        return None
    if (keyword := _KEYWORDS.get(word[0].lower())) and re.match(r"\s*[]},]", rest[word.end() :]):
        return f"write {keyword} here, in small letters"
    return "text needs double quotes round it"


def _unclosed(before: str) -> str:
    opener, line = _last_open_bracket(before)
    return f"the {opener} of line {line} needs its {_CLOSERS[opener]}" if opener else "a value is missing"


def _last_open_bracket(before: str) -> tuple[str, int]:
    opened: list[re.Match[str]] = []
    for token in _TEXT_OR_BRACKET.finditer(before):
        if token[0] in _CLOSERS:
            opened.append(token)
        elif token[0] in "]}":
            opened.pop()
    return (opened[-1][0], _line_of(before[: opened[-1].end()])) if opened else ("", 0)


def _line_of(text_so_far: str) -> int:
    return text_so_far.count("\n") + 1
