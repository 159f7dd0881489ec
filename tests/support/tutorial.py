"""Follows docs/designers/tutorial.md to the letter."""

import re
from pathlib import Path

TUTORIAL = (Path(__file__).parents[2] / "docs/designers/tutorial.md").read_text(encoding="utf-8")
_EXAMPLE = re.compile(r"(?:Save this as|In) `(\S+)`(?:, add this under the line `(.+)`)?:\n\n```json\n((?s:.*?))```")


def follow(folder):
    """Applies each example in turn, and yields the file that it changed."""
    examples = _EXAMPLE.findall(TUTORIAL)
    assert len(examples) == TUTORIAL.count("```json"), "an example does not say where it goes"
    for file, line, text in examples:
        path = folder / file
        if line:
            above, below = path.read_text(encoding="utf-8").split(f"{line}\n")
            text = f"{above}{line}\n{text}{below}"
        path.write_text(text, encoding="utf-8")
        yield file
