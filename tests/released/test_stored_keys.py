"""Keys that are worked out from content, and that saves, reports and PO files hold. Release 8834f85 gave these."""

import shutil
from pathlib import Path

from tests.support.languages import read, run
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.saves.aliases import fingerprints
from webapp.game.story.milestones import milestones_of

STEPS = (
    "heading 4f11d4e9 662b6004 344d1d60 9ac5dbf9 16246fb8 221bec2c 493aa728 959ab38c edd8d6b5 9b16c71d 723cbc87 "
    "c5117c46 1e3c106b 043aa5fd a98a50af 0053bc10 405af429"
)
GOALS = "49f206cbbd136362 840a53c8a130f54d 74234e98afe7498f end"
CONTEXTS = (
    "biome name,character name,credit name,credit text,effect about,effect name,enemy about,enemy name,entry text,"
    "goal text,guardian name,hero name,item about,item name,letter greeting,letter paragraph,lock says,map name,"
    "node name,quest name,quirk hint,recipe hint,shop greeting,shop name,way name,way text,wilds name"
)


def test_steps_and_goals_keep_their_fingerprints(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "8834f85/my-game.zip", tmp_path)
    content = load_catalog(tmp_path).content
    assert fingerprints(content.scenes["bakery"]) == STEPS.split()
    assert [milestone.key for milestone in milestones_of(content.game)] == GOALS.split()


def test_texts_keep_their_contexts_in_po_files(tmp_path):
    folder = shutil.copytree(SHIPPED_CONTENT, tmp_path / "game")
    run(folder, "translate", "fr")
    assert set(CONTEXTS.split(",")) <= {context for context, _ in read(folder, "fr")}
