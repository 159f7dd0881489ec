"""Writes and reads save files. Anyone can edit one, so all of it is checked. See docs/hosts/your-data.md."""

from typing import Any, Literal

from msgspec import MsgspecError, Struct, convert, json

from webapp.game.content import Content
from webapp.game.saves.validation import Flaw, FlawError, validate_state
from webapp.game.state import State
from webapp.store.players.saves import SAVE_FORMAT, upgrade_state

LARGEST_FILE = 256 * 1024  # bytes
DEEPEST, LARGEST_NUMBER, LONGEST_STRING = 10, 10**9, 2000
# The only numbers that may be negative or huge.
RANGES = {"seed": (-(2**63), 2**64 - 1), "x": (-1000, 1000), "depth": (-100, 100)}


class SaveFileHeader(Struct):
    """What every format begins with."""

    kind: Literal["sss-save"]
    format: int


class SaveFile(SaveFileHeader):
    state: State


def write_file(state: State) -> str:
    return json.format(json.encode(SaveFile("sss-save", SAVE_FORMAT, state))).decode() + "\n"


def read_file(content: Content, text: str) -> State | Flaw:
    """Returns the game in a file, fitted to today's content and marked as loaded, or else what is wrong with it."""
    if len(text.encode()) > LARGEST_FILE:
        return "save-too-large"
    try:
        data = json.decode(text.removeprefix("\N{BYTE ORDER MARK}"))
        heading = convert(data, SaveFileHeader)
    except (MsgspecError, RecursionError):
        return "not-a-save"
    if not 1 <= heading.format <= SAVE_FORMAT:
        return "save-newer" if heading.format > SAVE_FORMAT else "not-a-save"
    try:
        data["state"] = upgrade_state(heading.format, data.get("state"))
        _check_sizes(data)
        state = validate_state(content, convert(data, SaveFile).state)
    except FlawError as error:
        return error.flaw
    except (MsgspecError, ValueError):
        return "save-damaged"
    state.loaded = True
    return state


def _check_sizes(value: Any, path: tuple[str, ...] = ()) -> None:
    if len(path) > DEEPEST:
        raise FlawError("save-damaged")
    match value:
        case dict():
            for key, member in value.items():
                _check_sizes(key)
                _check_sizes(member, (*path, key))
        case list():
            for member in value:
                _check_sizes(member, (*path, ""))
        case str() if len(value) > LONGEST_STRING:
            raise FlawError("save-name" if path[-1:] == ("name",) else "save-damaged")
        case int() | float():
            is_exempt = path[:2] in (("state", "dice"), ("state", "stage")) and path[-1] in RANGES
            least, most = RANGES[path[-1]] if is_exempt else (0, LARGEST_NUMBER)
            least = -LARGEST_NUMBER if "boons" in path else least  # an event in the Wilds may weaken the hero
            if not least <= value <= most:
                raise FlawError("save-numbers")
