"""The shipped game, and moments from all along its story."""

from collections.abc import Callable
from functools import cache

from webapp.catalog.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content
from webapp.game.state import State
from webapp.studio.autoplay import play


@cache
def shipped() -> Content:
    return load_catalog(SHIPPED_CONTENT).content


@cache
def story() -> tuple[State, ...]:
    """Every state of one whole game. They are shared, so copy one before changing it."""
    return tuple(run.state for run in play(shipped(), "reader", seed=1))


def moment(wanted: Callable[[State], object]) -> State:
    """The first state of the story that is `wanted`."""
    return next(filter(wanted, story()))


def fighting(enemy: str) -> State:
    return moment(lambda state: state.fight and state.fight.enemy == enemy)
