"""Ratings, the leaderboard, and the names on it."""

from msgspec import Struct
from msgspec.structs import asdict, replace
from openskill.models import PlackettLuce
from sqlalchemy import ColumnElement, Connection, Engine, func, select

from webapp.store.db.upsert import upsert
from webapp.store.duels.tables import rankings

FIRST_RATING, POINTS_PER_MU = 1000, 20

_model = PlackettLuce()
_SHOWN = ~rankings.c.hidden
_LISTED = _SHOWN & rankings.c.mu.is_not(None)


class Ranking(Struct, frozen=True):
    player: str
    name: str = ""  # the hero's
    alias: str | None = None  # given by the host
    hidden: bool = False
    mu: float | None = None  # OpenSkill's mu and sigma, once there has been a rated duel
    sigma: float | None = None
    wins: int = 0
    losses: int = 0

    @property
    def listed_name(self) -> str:
        return self.alias or self.name

    @property
    def rating(self) -> int:
        return FIRST_RATING if self.mu is None else round(FIRST_RATING + (self.mu - _model.mu) * POINTS_PER_MU)


def find_ranking(connection: Connection, player: str) -> Ranking | None:
    row = connection.execute(select(rankings).where(rankings.c.player == player)).first()
    return Ranking(*row) if row else None


def list_name(connection: Connection, player: str, name: str) -> None:
    upsert(connection, rankings, asdict(Ranking(player, name)), "name")


def rerate(connection: Connection, winner: str, loser: str) -> list[tuple[Ranking, Ranking]]:
    """Counts a win, and returns the winner's and the loser's rankings, each as it was and as it is."""
    both = select(rankings).where(rankings.c.player.in_([winner, loser]))
    found = {row.player: Ranking(*row) for row in connection.execute(both.order_by("player").with_for_update())}
    before = [found.get(player, Ranking(player)) for player in (winner, loser)]
    (won,), (lost,) = _model.rate([[_model.rating(ranking.mu, ranking.sigma)] for ranking in before])
    after = (
        replace(before[0], mu=won.mu, sigma=won.sigma, wins=before[0].wins + 1),
        replace(before[1], mu=lost.mu, sigma=lost.sigma, losses=before[1].losses + 1),
    )
    for ranking in after:
        upsert(connection, rankings, asdict(ranking), "mu", "sigma", "wins", "losses")
    return list(zip(before, after, strict=True))


def leaderboard(engine: Engine, most: int = 100) -> list[Ranking]:
    """Those who have fought a rated duel and are not hidden, the best first."""
    best = select(rankings).where(_LISTED).order_by(rankings.c.mu.desc(), rankings.c.player).limit(most)
    with engine.connect() as connection:
        return [Ranking(*row) for row in connection.execute(best)]


def place_of(engine: Engine, player: str) -> tuple[int, Ranking] | None:
    """Where a player stands on the whole leaderboard, if they are on it."""
    row = rankings.c
    with engine.connect() as connection:

        def count(ahead: ColumnElement[bool]) -> int:
            return connection.execute(select(func.count()).where(_SHOWN, ahead)).scalar_one()

        if (own := find_ranking(connection, player)) is None or own.hidden or own.mu is None:
            return None
        # Apart, each is one range of the index.
        return count(row.mu > own.mu) + count((row.mu == own.mu) & (row.player < player)) + 1, own


def all_rankings(engine: Engine) -> list[Ranking]:
    """Everyone, including the hidden and the unrated."""
    everyone = select(rankings).order_by(rankings.c.mu.desc().nulls_last(), rankings.c.player)
    with engine.connect() as connection:
        return [Ranking(*row) for row in connection.execute(everyone)]


def rename(engine: Engine, player: str, alias: str) -> None:
    with engine.begin() as connection:
        connection.execute(rankings.update().where(rankings.c.player == player).values(alias=alias))


def hide(engine: Engine, player: str, hidden: bool) -> None:
    with engine.begin() as connection:
        connection.execute(rankings.update().where(rankings.c.player == player).values(hidden=hidden))
