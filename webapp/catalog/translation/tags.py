"""Language tags: their spelling, their names, their direction and which is nearest to which."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import PurePosixPath

from babel import Locale, UnknownLocaleError
from langcodes import Language, closest_supported_match

# The languages that the interface comes in. Naming them here spares each worker their locale data.
INTERFACE_LANGUAGES = {
    "en": "English", "de": "Deutsch", "es": "Español", "fr": "Français", "pl": "Polski",
    "pt-BR": "Português (Brasil)", "ar": "العربية", "ja": "日本語",
}  # fmt: skip
# CLDR distances. Further than these, it would offer Russian for Ukrainian.
SAME_LANGUAGE = 10  # en-GB and en, or no and nb-NO
UNDERSTOOD = 20  # nn and nb, or gl and es
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}


def language_files(files: Iterable[str]) -> dict[str, str]:
    """Each PO file, by its language's tag as browsers write it. Of two, the one in fewer subfolders counts."""
    deepest_first = sorted((file for file in files if file.endswith(".po")), key=lambda file: -file.count("/"))
    return {tag_of(PurePosixPath(file).stem): file for file in deepest_first}


def tag_of(written: str) -> str:
    language, *rest = re.split("[-_]", written)
    return "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


@cache
def own_name(tag: str) -> str:
    """A language's name in that language."""
    try:
        name = INTERFACE_LANGUAGES.get(tag) or Locale.parse(tag, sep="-").display_name or tag
    except (UnknownLocaleError, ValueError):
        return tag
    return name[0].upper() + name[1:]


@cache
def is_right_to_left(tag: str) -> bool:
    return _is_well_formed(tag) and Language.get(tag).maximize().script in _RIGHT_TO_LEFT_SCRIPTS


@lru_cache(1024)
def nearest(wish: str, offered: tuple[str, ...], distance: int) -> str | None:
    """The offered tag that CLDR puts nearest to a wished one, within this distance: zh-Hant for zh-TW."""
    if wish in offered:
        return wish
    usable = [tag for tag in offered if _is_well_formed(tag)]
    return closest_supported_match(wish, usable, distance) if _is_well_formed(wish) else None


def _is_well_formed(tag: str) -> bool:
    try:
        return bool(Language.get(tag).language)
    except ValueError:
        return False
