"""How a field gets the description that editors show beside its key."""

from typing import Any, TypeVar

from marshmallow import fields

F = TypeVar("F", bound=fields.Field[Any])


def doc(field: F, description: str, **more: Any) -> F:
    """Attaches the description. `more` is further JSON Schema, such as a `default` that only the browser applies."""
    field.metadata = {**field.metadata, "description": description, **more}
    return field
