"""The journal says only what the hero has come to know."""

from msgspec.structs import replace

from tests.support.player import Player, reading
from tests.support.worlds import area, event, road, world
from webapp.catalog.schemas.progress.quests import QuestSchema
from webapp.game.commands import Choose
from webapp.game.views.types import QuestView, SecretsView

NODES = road(
    start={},
    inn=event("asked", auto=True),
    well=event("found", auto=True),
    crack={"kind": "secret", "name": "A Crack", "opens": "found"},
)
SOCK = {
    "name": "Sock",
    "until": "found",
    "entries": [{"text": "Lost.", "if": "asked"}, {"text": "Got.", "if": "found"}],
}


def diarist():
    cave = area(road(mouth={}, nook={"kind": "secret", "opens": "found"}))
    content = world(NODES, scenes={flag: [{"set": flag}] for flag in ("asked", "found")}, maps={"cave": cave})
    return Player(replace(content, quests={"sock": QuestSchema().load(SOCK)}))


def test_a_quest_appears_with_its_first_entry_and_closes_when_its_condition_holds():
    player = diarist()
    assert player.view.bag.journal.quests == {}
    player.walk("inn")
    assert player.view.bag.journal.quests == {"sock": QuestView(name="Sock", entries=("Lost.",))}
    player.walk("well")
    assert player.view.bag.journal.quests == {"sock": QuestView(name="Sock", entries=("Lost.", "Got."), done=True)}


def test_a_secret_is_named_once_it_is_reached_and_unseen_maps_are_left_out():
    player = diarist()
    player.walk("inn", "well")
    assert player.view.bag.journal.secrets == {"world": SecretsView(name="Field", found=(), total=1)}
    player.walk("crack")
    assert player.view.bag.journal.secrets["world"].found == ("A Crack",)


def test_a_scene_can_open_a_quests_page_and_keep_it_at_hand() -> None:
    steps = [{"journal": "case"}, {"choices": ["The butler"], "journal": "case"}, "hero: Aha."]
    player = reading(steps, quests={"case": {"name": "The Case", "until": "solved", "entries": ["A clue."]}})
    assert (player.scene.journal, player.scene.choices) == ("case", ())
    player.tap()
    assert (player.scene.journal, player.scene.choices) == ("case", ("The butler",))
    player.do(Choose(0))
    assert (player.scene.journal, player.line) == (None, "Aha.")
