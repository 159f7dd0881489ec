"""The shipped game, and moments from all along its story."""

from collections.abc import Callable
from functools import cache
from itertools import takewhile

from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content
from webapp.game.state import State
from webapp.studio.autoplay.playthrough import play

END_OF_ACT_ONE = "starter-found"


@cache
def shipped() -> Content:
    return load_catalog(SHIPPED_CONTENT).content


@cache
def story() -> tuple[State, ...]:
    """Every state of one game's first act. They are shared, so copy one before changing it."""
    states = (run.state for run in play(shipped(), "reader", seed=1))
    return tuple(takewhile(lambda state: END_OF_ACT_ONE not in state.flags, states))


@cache
def whole_story() -> tuple[State, ...]:
    return tuple(run.state for run in play(shipped(), "reader", seed=1))


def moment(wanted: Callable[[State], object]) -> State:
    """The first state of the story that is `wanted`. The later acts are played only if need be."""
    return next(filter(wanted, story()), None) or next(filter(wanted, whole_story()))


def fighting(enemy: str) -> State:
    return moment(lambda state: state.fight and state.fight.enemy == enemy)
