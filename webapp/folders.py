"""Where the files that ship with the game are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "content").is_dir() else PACKAGE.parent

SHIPPED_CONTENT = _ROOT / "content"
TEMPLATES = _ROOT / "templates"
BUILT_CLIENT = _ROOT / "static" / "dist"
TESTED_VERSIONS = _ROOT / "requirements.lock"
