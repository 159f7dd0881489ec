"""The links in the docs, and the paths that docs and comments name, lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
SOURCES = [
    *(path for pattern in ("*.py", "*.toml", "Makefile", ".ci/run", "static/*.mjs") for path in ROOT.glob(pattern)),
    *(path for folder in ("webapp", "tests") for path in (ROOT / folder).rglob("*.py")),
    *(path for ending in ("ts", "css") for path in (ROOT / "static/src").rglob(f"*.{ending}")),
]
# A path from the top of the repository. One with a placeholder or a wildcard is checked up to that point.
FULL_PATH = re.compile(r"(?<![\w/.-])(?:docs|webapp|tests|static/src)/(?:[\w.-]+/)*(?:[\w.-]*\w(?![\w.-]*[<{*]))?")
# A module named by the end of its path, such as game/engine.py.
MODULE = re.compile(r"(?<![\w/.<>{}*-])(?:[\w-]+/)+[\w-]+\.(?:py|ts)\b")
COMMENT = re.compile(r'"""(?s:.*?)"""|/\*(?s:.*?)\*/|(?:#|//) .*')


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def anchors(page):
    """The ids that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yields the file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


def mentions(pattern):
    """Yields each match in a page, comment or docstring, with the file that holds it."""
    for path in [*PAGES, *SOURCES]:
        text = read(path) if path in PAGES else "\n".join(COMMENT.findall(read(path)))
        yield from ((str(path.relative_to(ROOT)), name) for name in pattern.findall(text))


def test_every_link_and_anchor_exists():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert {page.resolve() for page in MANUAL if page != index} - {target for target, _ in links(index)} == set()


def test_every_path_that_is_named_exists():
    assert [(file, name) for file, name in mentions(FULL_PATH) if not (ROOT / name).exists()] == []


def test_every_module_that_is_named_exists():
    paths = [path.as_posix() for path in SOURCES]
    missing = [(file, name) for file, name in mentions(MODULE) if not any(path.endswith(f"/{name}") for path in paths)]
    assert missing == []
