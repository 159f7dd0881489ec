"""Scenes, and what only the example game has."""

from tests.layout import moments
from tests.layout.tours.common import dialog
from tests.support.shipped import shipped
from webapp.catalog.loading.loader import load_catalog
from webapp.commands.designing.new import EXAMPLE
from webapp.game.engine import new_game
from webapp.game.views.build import view_of
from webapp.studio.autoplay.playthrough import play

SCENES = {
    "long line": lambda it: it.line and not (it.choices or it.arrows or it.moves),
    "three choices": lambda it: len(it.choices) == 3 and not it.arrows,
    "four choices": lambda it: len(it.choices) == 4 and not it.arrows,
    "five choices": lambda it: len(it.choices) == 5 and not it.arrows,
    "choices, arrow and journal": lambda it: len(it.choices) >= 4 and it.arrows and it.journal,
    "choice between arrows": lambda it: it.choices and "down" in it.arrows,
    "choice and attacks": lambda it: it.choices and it.moves,
    "arrows and attacks": lambda it: it.moves and len(it.arrows) >= 3,
    "way down and attacks": lambda it: it.moves and "down" in it.arrows,
    "journal page": lambda it: it.journal and not (it.line or it.choices or it.arrows),
    "credits": lambda it: it.credits,
}
EXAMPLE_SCREENS = {
    "themed letter": lambda it: it.scene and it.scene.letter,
    "picture": lambda it: it.scene and it.stage.picture,
    "locked choice": lambda it: it.scene and it.scene.locked and len(it.scene.choices) > 2,
    "timed effect": lambda it: it.screen == "combat" and it.fight.foe.timers,
}


def story(visit):
    visit.resume(new_game(shipped(), seed=1), "#letter input")
    yield "letter"
    for name, wanted in SCENES.items():
        visit.resume(moments.scene(wanted))
        yield name
    visit.resume(moments.tallest_speaker())
    yield "tallest speaker"


def example(visit):
    """What only the example game has. Its `Visit` needs a server of that game."""
    content = load_catalog(EXAMPLE).content
    seen = [(run.state, view_of(content, run.state)) for run in play(content, "reader", seed=1)]
    for name, wanted in EXAMPLE_SCREENS.items():
        visit.resume(next(state for state, view in seen if wanted(view)))
        yield name
    visit.press(".lasting", dialog("lasting"))
    yield "statuses"
