import json
import random
import shutil
import wave

import pytest
from msgspec import json as encoding
from msgspec.structs import replace
from PIL import Image

from tests.support.folders import sample, write
from tests.support.languages import read, run, translate
from tests.support.lighthouse import DRENCH, SOAKED
from tests.support.wilds import kit, relic
from tests.support.worlds import rosette
from webapp.catalog.loading.aliases import RENAMABLE
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.folders import SHIPPED_CONTENT
from webapp.game import commands, engine
from webapp.game.saves.reconcile import reconcile
from webapp.game.story.milestones import former_keys, milestones_of
from webapp.studio.bot import Bot
from webapp.studio.editing import renaming
from webapp.studio.editing.rename_rules import RenameError, checked

SHEET = '<svg xmlns="http://www.w3.org/2000/svg"><g id="oak"/><g id="oak-2"><use href="#oak"/></g></svg>'
SCENERY = {
    "sheets": ["wood"],
    "backdrop": "vale",
    "tints": {"oak": ["#111", "#222", "#333"]},
    "props": [{"prop": "oak", "at": [1, 1], "after": "inn"}],
    "scatter": [{"seed": 1, "mix": ["oak:oak"], "gap": 99}],
    "bends": [{"from": "start", "to": "inn", "via": []}],
    "ribbons": {"inn": {"at": [1, 1]}},
}
IN_THE_SAMPLE = [
    *[("character", "uncle"), ("character", "chest"), ("enemy", "slime"), ("item", "charm"), ("item", "stick")],
    *[("map", "world"), ("map", "cave"), ("node", "world/inn"), ("node", "world/lair"), ("node", "cave/mouth")],
    *[("scene", "inn"), ("scene", "opening"), ("shop", "stall"), ("flag", "begun"), ("counter", "visits")],
    *[("puppet", "slime"), ("gear", "thing"), ("stage", "field"), ("tune", "jig"), ("sound", "thud")],
    *[("prop", "oak"), ("sheet", "wood"), ("backdrop", "vale"), ("quest", "errand"), ("perk", "stout")],
    *[("rosette", "medal"), ("kit", "rambler"), ("relic", "strop"), ("picture", "chart")],
    *[("element", "brine"), ("status", "soaked")],
]
QUEST = {
    "name": "An Errand",
    "entries": [{"text": "Go in.", "if": {"flag": "begun", "has": "charm", "counted": {"visits": 1}}}],
    "until": {"done": "world/inn", "defeated": "slime", "explored": "cave"},
}


@pytest.fixture
def folder(tmp_path):
    extras = {"art/props/wood.svg": SHEET, "art/maps/vale.svg": SHEET, "scenery/world.json": SCENERY}
    files = sample() | extras | {"quests/errand.json": QUEST, "rosettes/medal.json": rosette(**{"if": "begun"})}
    files |= {"kits/rambler.json": kit(relics=["strop"]), "relics/strop.json": relic(power={"sword": 1})}
    files["art/pictures/chart.svg"] = SHEET
    nested = {"choices": [{"text": "Look", "once": True, "steps": [{"picture": "chart"}, "uncle: {count:visits}."]}]}
    files["scenes/inn.json"]["steps"][1:1] = [
        {"first_of": [{"if": "begun", "once": True, "then": [nested, {"music": "jig"}, "Visit {count:visits}."]}]},
        {"travel": "cave/mouth", "if": {"coins": 999}},
    ]
    files["game.json"] |= {"elements": {"brine": {"name": "Salt", "icon": "star"}}, "statuses": {"soaked": SOAKED}}
    files["enemies/slime.json"] |= {"element": "brine", "effects": DRENCH | {"when": "round", "round": 1}}
    files["game.json"]["levels"][0]["perks"] = ["stout", "sturdy"]
    for name in "stout", "sturdy":
        files[f"perks/{name}.json"] = {"name": "Hearty", "about": "One more.", "art": "thing", "health": 1}
    return write(tmp_path / "content", files)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rename(folder, *words):
    result = run(folder, "rename", *words)
    assert result.exit_code == 0, result.output
    return load_catalog(folder).content


def played(content):
    """A bot's commands, and the states from before the first to after the last."""
    bot, bot_commands, states = Bot(content, "reader", 1), [], [engine.new_game(content, 1)]
    while content.game.ending not in states[-1].flags:
        bot_commands.append(bot.next_command(states[-1]))
        states.append(engine.apply(content, states[-1], bot_commands[-1])[0])
    return bot_commands, states


def assert_saves_follow(after, bot_commands, states):
    """Every old save must become the very state that the same play reaches in the renamed game."""
    state = engine.new_game(after, 1)
    for order, old in zip(bot_commands, states, strict=False):
        assert reconcile(after, old) == state
        if isinstance(order, commands.Walk):
            node = f"{state.map}/{order.node}"
            order = replace(order, node=after.aliases.get("node", {}).get(node, node).partition("/")[2])
        elif isinstance(order, commands.TakePerk):
            order = replace(order, perk=after.aliases.get("perk", {}).get(order.perk, order.perk))
        elif hasattr(order, "item"):
            order = replace(order, item=after.aliases.get("item", {}).get(order.item, order.item))
        state = engine.apply(after, state, order)[0]
    assert after.game.ending in state.flags


def test_the_sample_has_every_kind():
    assert {kind for kind, _ in IN_THE_SAMPLE} == set(RENAMABLE)


@pytest.mark.parametrize(("kind", "old"), IN_THE_SAMPLE)
def test_a_rename_changes_only_the_id_and_every_save_carries_on(folder, kind, old):
    files, before = contents(folder), load_catalog(folder).content
    after = rename(folder, kind, old, "zzz")
    assert old not in {mention.id for mention in load_catalog(folder).mentions if mention.kind == kind}
    name = old.rpartition("/")[2]
    undone = {file.replace("zzz", name): data.replace(b"zzz", name.encode()) for file, data in contents(folder).items()}
    assert undone.pop("aliases.json")
    assert undone == files
    assert_saves_follow(after, *played(before))


def test_saves_follow_chains_of_renames_and_renaming_back(folder):
    original = contents(folder)
    games = [load_catalog(folder).content]
    for words in (
        "item charm a",
        "node world/inn pub",
        "map world land",
        "item a b",
        "item b charm",
        "node land/pub inn",
    ):
        games.append(rename(folder, *words.split()))
    games.append(rename(folder, "map", "land", "world"))
    assert contents(folder).items() > original.items()
    for game in games[:-1]:
        ending = reconcile(games[-1], played(game)[1][-1])
        assert ending == played(games[-1])[1][-1]


def test_a_recording_moves_with_its_settings_and_a_picture_is_both_prop_and_sheet(folder):
    Image.new("RGB", (8, 8)).save(folder / "art/props/elm.png")
    with wave.open(str(folder / "sounds/thud.wav"), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(800))
    scenery = {"sheets": ["elm"], "props": [{"prop": "elm", "at": [1, 1]}]}
    write(folder, {"sounds/thud.json": {"volume": 2}, "scenery/cave.json": scenery})
    rename(folder, "sound", "thud", "bonk")
    rename(folder, "prop", "elm", "ash")
    files = contents(folder)
    assert files.keys() > {"sounds/bonk.wav", "sounds/bonk.json", "art/props/ash.png"}
    assert files["scenery/cave.json"].count(b'"ash"') == 2


def test_a_character_and_an_enemy_may_part_with_the_id_that_they_shared(folder):
    write(folder, {"enemies/uncle.json": sample()["enemies/slime.json"]})
    translate(folder, "fr", {"Well?": "Alors ?", "Ow!": "Aïe !"}.get)
    rename(folder, "character", "uncle", "host")
    po = read(folder, "fr")
    assert (po["host", "Well?"].strings["msgstr"], po["uncle", "Ow!"].strings["msgstr"]) == ("Alors ?", "Aïe !")


def test_words_that_a_character_and_an_enemy_shared_stay_translated_for_both(folder):
    write(folder, {"enemies/uncle.json": sample()["enemies/slime.json"] | {"quips": {"hit": ["Well?"]}}})
    translate(folder, "fr", {"Well?": "Alors ?"}.get)
    rename(folder, "character", "uncle", "host")
    assert [read(folder, "fr")[speaker, "Well?"].playable for speaker in ("host", "uncle")] == [True, True]


def test_a_counter_is_followed_through_wrapped_lines_and_plural_forms(folder):
    scene = folder / "scenes/inn.json"
    scene.write_bytes(scene.read_bytes().replace(b"Well?", b"Visit {count:visits}?"))
    entries = (
        'msgctxt "uncle"\nmsgid "Visit {count:"\n"visits}?"\nmsgstr "Visite {count:"\n"visits} ?"\n\n'
        '#~ msgid "One"\n#~ msgid_plural "{count:visits}"\n#~ msgstr[0] "Un"\n#~ msgstr[1] "{count:"\n#~ "visits}"\n'
    )
    write(folder, {"languages/fr.po": entries})
    rename(folder, "counter", "visits", "calls")
    assert "visits" not in (folder / "languages/fr.po").read_text(encoding="utf-8")
    assert read(folder, "fr")["uncle", "Visit {count:calls}?"].strings == {"msgstr": "Visite {count:calls} ?"}


def test_a_speaker_may_take_an_id_that_obsolete_entries_have(folder):
    entries = 'msgctxt "slime"\nmsgid "Ow!"\nmsgstr "Aïe !"\n\n#~ msgctxt "goo"\n#~ msgid "Ow!"\n#~ msgstr "Ouille !"\n'
    write(folder, {"languages/fr.po": entries})
    rename(folder, "enemy", "slime", "goo")
    [message] = read(folder, "fr").values()
    assert (message.strings["msgstr"], "Ouille !" in message.comments[0]) == ("Aïe !", True)


@pytest.mark.parametrize(("kind", "old"), IN_THE_SAMPLE)
def test_a_rename_leaves_nothing_for_translate_to_change(folder, kind, old):
    translate(folder, "fr", lambda text: f"Le {text}")
    rename(folder, kind, old, "zzz")
    renamed = {key: (each.strings, set(each.comments)) for key, each in read(folder, "fr").items()}
    run(folder, "translate", "fr")
    assert {key: (each.strings, set(each.comments)) for key, each in read(folder, "fr").items()} == renamed


def test_a_goal_is_known_by_every_key_that_it_has_had(folder):
    until = {
        "flag": "begun",
        "has": "charm",
        "counted": {"visits": 1},
        "all": [{"done": ["world/inn", "world/lair"], "walked": "world/inn", "wearing": "stick"}],
        "any": [{"defeated": "slime"}, {"explored": "cave"}],
        "not": {"cleared": "world"},
    }
    game = json.loads((folder / "game.json").read_bytes())
    write(folder, {"game.json": game | {"goals": [{"text": "Everything.", "until": until}]}})
    keys = [milestones_of(load_catalog(folder).content.game)[0].key]
    for words in (
        *("flag begun f", "item charm i", "counter visits c", "node world/inn n", "map world m", "item stick s"),
        *("enemy slime e", "map cave k", "node m/n o", "item i charm"),
    ):
        content = rename(folder, *words.split())
        today = milestones_of(content.game)[0].key
        assert {former_keys(content)[key] for key in keys} == {today}
        keys.append(today)


def test_translations_follow_their_speaker_and_file(folder):
    path = translate(folder, "fr", {"Ow!": "Aïe !"}.get)
    before = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
    path.write_bytes(before)
    rename(folder, "enemy", "slime", "goo")
    assert path.read_bytes() == before.replace(b'msgctxt "slime"', b'msgctxt "goo"').replace(b"s/slime.", b"s/goo.")
    assert load_catalog(folder).in_language("fr").content.enemies["goo"].quips["hit"] == ("Aïe !",)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("enemy", "slim", "goo"), "did you mean 'slime'"),
        (("node", "inn", "pub"), "write map/node"),
        (("node", "world/inn", "cave/inn"), "stays on its map"),
        (("node", "world/inn", "lair"), "already taken"),
        (("item", "charm", "Stick"), "already taken"),
        (("item", "charm", "charm"), "already taken"),
        (("enemy", "slime", "uncle"), "already taken"),
        (("character", "uncle", "hero"), "already taken"),
        (("sound", "thud", "coin"), "the interface"),
        *((("item", "charm", name), "cannot be an id") for name in ("../x", "a b", "", ".x", "a#b", "x" * 65)),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(folder, words, complaint):
    before = contents(folder)
    result = run(folder, "rename", *words)
    assert (result.exit_code, contents(folder)) == (1, before)
    assert complaint in result.output


def test_a_folder_with_errors_is_left_alone(folder):
    before = contents(write(folder, {"scenes/odd.json": "{"}))
    result = run(folder, "rename", "item", "charm", "amulet")
    assert (result.exit_code, contents(folder)) == (1, before)
    assert "odd.json:1" in result.output


def test_a_rename_that_fails_halfway_is_undone(folder):
    catalog, before = load_catalog(folder), contents(folder)
    changes = renaming.plan(folder, catalog, checked(catalog, "map", "cave", "grotto"))
    (folder / "scenery/grotto.json").mkdir()
    with pytest.raises(OSError, match="grotto"):
        changes.write(folder)
    assert contents(folder) == before


def test_an_old_id_that_is_used_again_means_its_new_owner_and_is_reported(folder):
    rename(folder, "item", "charm", "amulet")
    assert "saves may still hold 'charm'" in run(folder, "rename", "item", "stick", "charm").output
    catalog = load_catalog(write(folder, {"items/charm.json": sample()["items/charm.json"]}))
    state = replace(engine.new_game(catalog.content, 1), content="older")
    state.hero.items.append("charm")
    assert "charm" in reconcile(catalog.content, state).hero.items
    assert [warning.line for warning in review(catalog).warnings if warning.file == "aliases.json"] == [3]


def test_aliases_written_by_hand_may_chain_or_loop(folder):
    write(folder, {"aliases.json": {"item": {"note": "b", "b": "charm", "x": "y", "y": "x"}}})
    assert load_catalog(folder).content.aliases == {"item": {"note": "charm", "b": "charm"}}


@pytest.mark.long
def test_every_save_of_the_shipped_game_carries_on_after_renames_of_each_kind(tmp_path):
    folder = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content")
    catalog, dice = load_catalog(folder), random.Random(1)
    before = catalog.content
    bot_commands, states = played(before)
    saved = encoding.encode(states).decode()
    for kind in RENAMABLE:
        names = sorted({mention.id for mention in catalog.mentions if mention.kind == kind})
        in_saves = [name for name in names if json.dumps(name) in saved] or names
        for number, old in enumerate(dice.sample(in_saves, min(3, len(in_saves)))):
            try:
                plan = renaming.plan(folder, catalog, checked(catalog, kind, old, f"{kind}-{number}"))
            except RenameError as error:
                assert "the interface" in str(error)
                continue
            plan.write(folder)
            catalog = load_catalog(folder)
    assert_saves_follow(catalog.content, bot_commands, states)
