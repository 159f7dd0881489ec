"""The marshmallow pieces that every content schema is made from."""

from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Any, ClassVar, get_args
from unicodedata import normalize

from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load, validate, validates_schema
from marshmallow.exceptions import SCHEMA

from webapp.catalog.loading.file_listing import ENDINGS, KIND_BY_FOLDER
from webapp.catalog.loading.id_index import PRICED
from webapp.game.combat.attacks import ATTACKS, ByAttack

# The ids in the folder being read, by kind: "enemy", "item", "puppet", "tune" and so on.
known_ids: ContextVar[Mapping[str, Collection[str]]] = ContextVar("known_ids")
# Each kind and id that the file being read has asked about. While they stay known, it need not be read again.
asked_ids: ContextVar[set[tuple[str, str]]] = ContextVar("asked_ids")


# How to bring an id into being, for those that are no file's name.
_HOW_TO_DEFINE = {
    "counter": 'nothing raises it; add {{"count": "{}"}} to a scene',
    "face": 'no puppet has a data-face="{}"',
    "flag": 'nothing sets it; add {{"set": "{}"}} to a scene',
    "label": 'add the step {{"label": "{}"}} to this scene',
    "node": "name it as map/node",
    "prop": 'no sheet in art/props/ has an id="{}"',
    "status": 'add "{}" to the "statuses" of game.json',
    "actor": "add characters/{}.json",
    **{kind: f"add {folder}/{{}}{ENDINGS[folder][0]}" for folder, kind in KIND_BY_FOLDER.items()},
}
_FEW = 30  # choices that are worth listing


def unknown(kind: str, word: str, known: Collection[str]) -> str:
    guesses = get_close_matches(normalize("NFKC", word).lower(), list(known), n=1)
    return f"unknown {kind} {word!r}" + (f"; did you mean {guesses[0]!r}?" if guesses else "")


def _unknown_or_else(kind: str, word: str, known: Collection[str]) -> str:
    """Words the error for an unknown name: a near spelling if there is one, or else what would be right."""
    if kind == PRICED:
        check_id("item", word)
        return f'the item {word!r} cannot be sold yet; give it a "price" in its own file'
    if (message := unknown(kind, word, known)).endswith("?"):
        return message
    if kind in _HOW_TO_DEFINE:
        return f"{message}; {_HOW_TO_DEFINE[kind].format(word)}"
    return f"{message}; expected one of {', '.join(sorted(known))}" if 0 < len(known) <= _FEW else message


class Record(Schema):
    """A JSON object that may carry a `note`. It loads as `builds(**fields)`, so defaults live on that type."""

    builds: ClassVar[Callable[..., Any]] = dict

    class Meta:
        unknown = EXCLUDE

    error_messages: ClassVar = {"type": "expected an object in { }"}  # type: ignore[misc]
    note = fields.String(metadata={"description": "A remark for designers. The game ignores it."})

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def refuse_unknown_keys(self, _: Any, original: Any, **__: Any) -> None:
        keys = {field.data_key or name for name, field in self.load_fields.items()}
        if isinstance(original, dict) and (strays := [key for key in original if key not in keys]):
            raise ValidationError({key: [_unknown_or_else("key", key, keys)] for key in strays})

    @post_load
    def finish(self, data: dict[str, Any], **_: Any) -> Any:
        data.pop("note", None)
        data.pop("extends", None)
        return self.build(data)

    def build(self, data: dict[str, Any]) -> Any:
        return type(self).builds(**data)


class Number(fields.Field[float]):
    """A JSON number within limits. Unlike marshmallow's own, it takes no strings."""

    def __init__(self, least: float, most: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("expected a number" + (", without quotes" if isinstance(value, str) else ""))
        if not self.least <= value <= self.most:
            raise ValidationError(f"must be from {self.least} to {self.most}")
        return value


class WholeNumber(Number):
    """A whole number, written as `3` or `3.0`."""

    def __init__(self, least: int = 0, most: int = 1_000_000, **kwargs: Any) -> None:
        super().__init__(least, most, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        number = super()._deserialize(value, *args, **kwargs)
        if number != int(number):
            raise ValidationError("expected a whole number")
        return int(number)


class Flag(fields.Field[bool]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("expected true or false, without quotes")
        return value


class Keyword(fields.String):
    """One of a fixed set of words, given as a `Literal` type or a collection."""

    def __init__(self, kind: str, choices: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.kind, self.words = kind, get_args(choices) or choices

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        word = super()._deserialize(value, *args, **kwargs)
        if word not in self.words:
            raise ValidationError(f"{unknown(self.kind, word, self.words)} (one of {', '.join(self.words)})")
        return word


def check_id(kind: str, word: str, key: str = SCHEMA) -> str:
    """Refuses an unknown id, unless a broken file hides ids of its kind, since that error would bury the cause."""
    asked_ids.get(set()).add((kind, word))
    known = known_ids.get().get(kind)
    if known is not None and word not in known:
        raise ValidationError(_unknown_or_else(kind, word, known), key)
    return word


def know(kind: str, ids: Collection[str] | None) -> None:
    """Adds ids that mean something only within the file being read, such as a scene's labels."""
    others = {other: known for other, known in known_ids.get().items() if other != kind}
    known_ids.set(others if ids is None else others | {kind: ids})


class IdReference(fields.String):
    """The id of something else in the folder."""

    def __init__(self, kind: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.kind = kind

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return check_id(self.kind, super()._deserialize(value, *args, **kwargs))


class Many(fields.List[Any]):
    """A list, loaded as a tuple."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return tuple(super()._deserialize(value, *args, **kwargs))


class OneOrMany(Many):
    """A list, in which a lone entry needs no brackets."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, list):
            return super()._deserialize(value, *args, **kwargs)
        return (self.inner.deserialize(value),)


def is_note(key: str, value: Any) -> bool:
    return key == "note" and isinstance(value, str)


class Dictionary(fields.Dict):
    """An object whose keys the designer chooses. It too may carry a `note`."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, dict):
            value = {key: entry for key, entry in value.items() if not is_note(key, entry)}
        try:
            return super()._deserialize(value, *args, **kwargs)  # type: ignore[no-untyped-call]
        except ValidationError as error:
            if not isinstance(error.messages, dict):
                raise
            # marshmallow files errors under "key" and "value", which are no places in the file.
            problems = {key: entry.get("key") or entry["value"] for key, entry in error.messages.items()}
            raise ValidationError(problems) from error


class NamesOrTable(OneOrMany):
    """Names, loaded as a tuple, or an object that gives a value for each, loaded as a dict."""

    def __init__(self, name: fields.Field[Any], value: fields.Field[Any], **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        self.table = Dictionary(name, value)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, dict):
            return self.table.deserialize(value)
        return super()._deserialize(value, *args, **kwargs)


def colour(**kwargs: Any) -> fields.String:
    pattern = validate.Regexp(r"#([0-9a-fA-F]{3}){1,2}\Z", error="expected a colour such as #a5cf63")
    return fields.String(validate=pattern, **kwargs)


def filled() -> validate.Length:
    return validate.Length(min=1, error="cannot be empty")


def words(**kwargs: Any) -> fields.String:
    return fields.String(validate=filled(), **kwargs)


def parent(kind: str) -> IdReference:
    """The `extends` key. `loading/inheritance.py` has merged the parent in by the time that a schema sees it."""
    description = f"Another {kind}, from which it takes whatever it does not say itself. A null drops a key."
    return IdReference(kind, metadata={"description": description})


def percent(**kwargs: Any) -> WholeNumber:
    return WholeNumber(0, 100, **kwargs)


def by_attack(field: Callable[..., fields.Field[Any]], default: Any = None, **kwargs: Any) -> fields.Nested:
    """An object with an entry for each attack. With a default, entries may be left out."""
    options = {"required": True} if default is None else {"load_default": default}
    schema = Record.from_dict(
        {attack: field(metadata={"description": f"For {attack.title()}."}, **options) for attack in ATTACKS}
    )
    messages = {"type": 'expected an entry for each attack, as in {"sword": 2, "shield": 1, "sorcery": 1}'}
    return fields.Nested(type("ByAttackSchema", (schema,), {"builds": ByAttack, "error_messages": messages}), **kwargs)


class Shorthand(fields.Nested):
    """An object that may be written as the value of its main key alone."""

    def __init__(self, nested: Any, key: str, **kwargs: Any) -> None:
        super().__init__(nested, **kwargs)
        self.key = key

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, bool) and "boolean" in self.error_messages:
            raise self.make_error("boolean")
        return super()._deserialize(value if isinstance(value, dict) else {self.key: value}, *args, **kwargs)
