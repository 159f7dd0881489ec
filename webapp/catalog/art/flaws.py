"""What can be wrong with a picture."""

from msgspec import Struct


class Flaw(Struct, frozen=True):
    """Something that will not look as it does in the file. It is only a warning."""

    near: str  # text to point at in the file
    message: str


class TooLargeError(Exception):
    """The picture would take too much time or memory to draw. The message follows the file's name."""
