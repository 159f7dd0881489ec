"""Ratings, the leaderboard, and the names on it."""

from msgspec import Struct
from openskill.models import PlackettLuce
from sqlalchemy import ColumnElement, Engine, func, select, update

from webapp.store.duels.tables import duellists

FIRST_RATING, POINTS_PER_MU = 1000, 20

Skill = tuple[float | None, float | None]  # OpenSkill's mu and sigma, once there has been a rated duel

_model = PlackettLuce()
_LIVE = ~duellists.c.draft
_LISTED = _LIVE & duellists.c.mu.is_not(None) & ~duellists.c.hidden


class Ranking(Struct, frozen=True):
    player: str
    name: str
    rating: int
    wins: int
    losses: int
    hidden: bool


def rating_of(mu: float | None) -> int:
    return FIRST_RATING if mu is None else round(FIRST_RATING + (mu - _model.mu) * POINTS_PER_MU)


def rerated(winner: Skill, loser: Skill) -> list[Skill]:
    teams = _model.rate([[_model.rating(*winner)], [_model.rating(*loser)]])
    return [(rating.mu, rating.sigma) for (rating,) in teams]


def leaderboard(engine: Engine, most: int = 100) -> list[Ranking]:
    """Those who have fought a rated duel and are not hidden, the best first."""
    return _rankings(engine, _LISTED, most)


def place_of(engine: Engine, player: str) -> tuple[int, Ranking] | None:
    """Where a player stands on the whole leaderboard, if they are on it."""
    row = duellists.c
    if not (found := _rankings(engine, _LISTED & (row.player == player), 1)):
        return None
    mu = select(row.mu).where(_LIVE, row.player == player).correlate(None).scalar_subquery()
    ahead = select(func.count()).where(_LISTED, (row.mu > mu) | ((row.mu == mu) & (row.player < player)))
    with engine.connect() as connection:
        return connection.execute(ahead).scalar_one() + 1, found[0]


def all_rankings(engine: Engine) -> list[Ranking]:
    """Every live duellist, including the hidden and the unrated."""
    return _rankings(engine, _LIVE, None)


def rename(engine: Engine, player: str, alias: str) -> None:
    with engine.begin() as connection:
        connection.execute(update(duellists).where(duellists.c.player == player).values(alias=alias))


def hide(engine: Engine, player: str, hidden: bool) -> None:
    with engine.begin() as connection:
        connection.execute(update(duellists).where(duellists.c.player == player).values(hidden=hidden))


def _rankings(engine: Engine, wanted: ColumnElement[bool], most: int | None) -> list[Ranking]:
    row = duellists.c
    query = select(row.player, func.coalesce(row.alias, row.name), row.mu, row.wins, row.losses, row.hidden)
    with engine.connect() as connection:
        found = connection.execute(query.where(wanted).order_by(row.mu.desc().nulls_last(), row.player).limit(most))
        return [Ranking(player, name, rating_of(mu), *rest) for player, name, mu, *rest in found]
