"""Measures how deep JSON goes without parsing it."""

from itertools import accumulate

DEEPEST = 32

_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_OTHERS = bytes(byte for byte in range(256) if byte not in _STEPS)


def is_too_deep(json: bytes, deepest: int = DEEPEST) -> bool:
    outside_strings = json.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2]
    brackets = b"".join(outside_strings).translate(None, _OTHERS)
    return deepest + 1 in accumulate(map(_STEPS.__getitem__, brackets))
