"""Files' names: their endings, a picture for each mood, and names that other systems cannot keep apart."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from tests.support.folders import sample, write
from tests.support.pictures import encoded
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.cli import sss
from webapp.play.keeping import files_for

PNG, JPEG = (encoded(Image.new("RGB", (8, 8), "teal"), kind) for kind in ("PNG", "JPEG"))
SLIME, LID = sample()["enemies/slime.json"], sample()["art/gear/lid.svg"]


def with_moods(*moods: str, line: str = "uncle all-at-sea: Ahoy.") -> dict[str, object]:
    files = {file: data for file, data in sample().items() if file != "art/puppets/uncle.svg"}
    files["scenes/inn.json"]["steps"].insert(1, line)
    return files | {f"art/puppets/uncle{mood}.png": PNG for mood in ("", *moods)}


def test_media_are_served_under_one_spelling_of_their_names(tmp_path: Path) -> None:
    files = {"art/ui/IMG_1.JPEG": JPEG, "art/ui/a.Png": PNG, "art/ui/b.SVG": LID, "art/ui/Zoe\u0308 #2.jpg": JPEG}
    catalog = load_catalog(write(tmp_path, sample() | files))
    assert {"art/ui/IMG_1.jpg", "art/ui/a.png", "art/ui/b.svg", "art/ui/Zo\u00eb #2.jpg"} <= catalog.assets.keys()
    assert (review(catalog).faults, review(catalog).warnings) == ([], [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"enemies/Slime.json": SLIME},
            "enemies/slime.json is the same file as enemies/Slime.json on macOS or Windows",
        ),
        ({"art/ui/\u00c9.png": PNG, "art/ui/e\u0301.png": PNG}, "in case or in how an accent is stored"),
        ({"art/ui/\u00e9.png": PNG, "art/ui/e\u0301.png": PNG}, "has the same id"),
        ({"art/gear/lid.SVG": LID}, "art/gear/lid.SVG is not used, since art/gear/lid.svg has the same id"),
        ({"art/ui/Con.old.png": PNG}, "cannot exist on Windows, which reserves the name 'Con'"),
        ({"enemies/aux/rat.json": SLIME}, "reserves the name 'aux'"),
        (
            {"languages/pt_BR.po": "", "languages/pt-br.po": ""},
            "pt_BR.po is for the same language as languages/pt-br.po",
        ),
    ],
)
def test_names_that_clash_are_a_fault(tmp_path: Path, files: dict[str, object], cause: str) -> None:
    [fault] = review(load_catalog(write(tmp_path, sample() | files))).faults
    assert cause in f"{fault.file} {fault.message}"


def test_a_character_that_windows_forbids_is_a_warning(tmp_path: Path) -> None:
    found = review(load_catalog(write(tmp_path, sample() | {"art/ui/why?.png": PNG, "art/ui/conker.png": PNG})))
    assert (found.faults, [warning.file for warning in found.warnings]) == ([], ["art/ui/why?.png"])


def test_a_picture_named_after_a_mood_is_that_mood_and_is_kept_with_replays(tmp_path: Path) -> None:
    catalog = load_catalog(write(tmp_path, with_moods("-all-at-sea", "-hurt")))
    assert review(catalog).warnings == []
    kept = {path for path in files_for(catalog, [("art/puppets", "uncle")]) if path.startswith("art/")}
    assert kept == {f"art/puppets/uncle{mood}.png" for mood in ("", "-all-at-sea", "-hurt")}


def test_a_misspelt_mood_is_unused_and_a_missing_one_is_named(tmp_path: Path) -> None:
    files = with_moods("-al-at-sea") | {"art/puppets/hero.svg": LID.replace("cross", "all-at-sea")}
    unused, missing = review(load_catalog(write(tmp_path, files))).warnings
    assert "the puppet 'uncle-al-at-sea' is unused" in unused.message
    assert missing.message.endswith("or add a picture named uncle-all-at-sea")


def test_a_renamed_puppet_takes_its_moods_along(tmp_path: Path) -> None:
    write(tmp_path, with_moods("-all-at-sea"))
    result = CliRunner().invoke(sss, ["rename", "puppet", "uncle", "tallow", "--content", str(tmp_path)])
    assert result.exit_code == 0, result.output
    assert load_catalog(tmp_path).mood_pictures == {"tallow": {"all-at-sea": "tallow-all-at-sea"}}
