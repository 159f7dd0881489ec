"""Packs the running installation as a wheel, since no public index has it."""

import csv
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webapp.catalog.loading.file_listing import list_files
from webapp.folders import BUILT_CLIENT, PACKAGE, SHIPPED_CONTENT, TEMPLATES, TESTED_VERSIONS

NAME = "swords_shields_sorcery"
_WHEEL = "Wheel-Version: 1.0\nGenerator: sss deploy\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel() -> tuple[str, bytes]:
    """Returns the wheel's name and bytes, which are the same each time, so that an image's layers are reused."""
    installed = distribution(NAME)
    info = f"{NAME}-{installed.version}.dist-info"
    files = {f"webapp/{path}": file.read_bytes() for path, file in sorted(_package_files())}
    files |= {f"{info}/{name}": (installed.read_text(name) or "").encode() for name in ("METADATA", "entry_points.txt")}
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    with ZipFile(packed := BytesIO(), "w") as wheel:
        for path, body in files.items():
            wheel.writestr(ZipInfo(path), body, ZIP_DEFLATED)
    return f"{NAME}-{installed.version}-py3-none-any.whl", packed.getvalue()


def _package_files() -> Iterator[tuple[str, Path]]:
    """Each file by its path in an installed package. In a checkout, some lie beside the package."""
    yield TESTED_VERSIONS.name, TESTED_VERSIONS
    folders = {"": PACKAGE, "templates/": TEMPLATES, "static/dist/": BUILT_CLIENT}
    for prefix, folder in folders.items():
        for file in folder.rglob("*"):
            path = file.relative_to(folder)
            is_litter = any(part.startswith(".") or part == "__pycache__" for part in path.parts)
            if file.is_file() and not is_litter and not file.is_relative_to(SHIPPED_CONTENT):
                yield prefix + path.as_posix(), file
    # In a checkout this is a working folder, which may hold anything.
    yield from ((f"content/{file}", SHIPPED_CONTENT / file) for file in list_files(SHIPPED_CONTENT))


def _record(files: dict[str, bytes], own_path: str) -> bytes:
    rows = csv.writer(text := StringIO())
    for path, body in files.items():
        rows.writerow([path, f"sha256={urlsafe_b64encode(sha256(body).digest()).decode().rstrip('=')}", len(body)])
    rows.writerow([own_path, "", ""])
    return text.getvalue().encode()
