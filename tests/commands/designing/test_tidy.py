"""sss tidy"""

from click.testing import CliRunner

from tests.support.folders import changed, sample, write
from tests.support.worlds import enemy
from webapp.catalog.loading.file_listing import list_files
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss

RAT = {"enemies/old/rat.json": enemy(art="rat"), "art/puppets/rat.svg": sample()["art/puppets/slime.svg"]}


def tidy(folder):
    return CliRunner().invoke(sss, ["tidy", str(folder)], catch_exceptions=False)


def test_it_moves_what_only_unused_files_use_and_overwrites_nothing(tmp_path):
    tidy(write(tmp_path, sample() | RAT | {"unused/art/puppets/rat.svg": "earlier"}))
    assert list_files(tmp_path) == sorted(sample())
    assert (tmp_path / "unused/enemies/old/rat.json").exists() and (tmp_path / "unused/2/art/puppets/rat.svg").exists()
    assert (tmp_path / "unused/art/puppets/rat.svg").read_text() == "earlier"
    assert tidy(tmp_path).stdout == "There is nothing to move.\n"


def test_it_keeps_a_file_that_the_game_cannot_load_without(tmp_path):
    files = changed(sample(), ("maps/world.json", "nodes", "crack", "opens"), "later")
    tidy(write(tmp_path, files | {"scenes/draft.json": {"steps": [{"set": "later"}]}}))
    assert "draft" in load_catalog(tmp_path).content.scenes


def test_it_moves_nothing_in_a_folder_that_does_not_load(tmp_path):
    result = tidy(write(tmp_path, sample() | RAT | {"scenes/inn.json": "{"}))
    assert (result.exit_code, (tmp_path / "unused").exists()) == (1, False)
