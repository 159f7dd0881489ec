"""Nested steps, narration and locked choices reach the translator, and come back translated."""

from tests.support.folders import sample, write
from tests.support.languages import read, run
from tests.support.player import Player
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Choose

FRENCH = {
    ("hero", "Wait"): "Attendre",
    ("hero", "Pay"): "Payer",
    ("choice locked", "Too dear"): "Trop cher",
    ("scene narration", "Rain."): "Il pleut : hélas.",
}


def test_every_text_of_a_nested_scene_is_translated(tmp_path):
    choices = [{"text": "Wait", "steps": "Rain."}, {"text": "Pay", "if": {"coins": 9}, "locked": "Too dear"}]
    files = sample() | {"scenes/opening.json": {"steps": [{"set": "begun"}, {"then": {"choices": choices}}]}}
    run(folder := write(tmp_path, files), "translate", "fr")
    assert FRENCH.keys() <= read(folder, "fr").keys()

    entries = (f'msgctxt "{context}"\nmsgid "{text}"\nmsgstr "{said}"\n' for (context, text), said in FRENCH.items())
    player = Player(load_catalog(write(folder, {"languages/fr.po": "\n".join(entries)})).in_language("fr").content)
    [locked] = player.scene.locked
    assert (player.scene.choices, locked.text, locked.why) == (("Attendre",), "Payer", "Trop cher")
    player.do(Choose(0))
    assert player.line == "Il pleut : hélas."
