"""Takes a deleted player out of the lobby and of their rivals' rows."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from webapp.store.duels.lobby import locked
from webapp.store.duels.tables import duellists, meetings, rankings, results


def leave_lobby(connection: Connection, player: str, borrowers: Collection[tuple[str, str]]) -> None:
    """Declines for the player, and blanks their hero's name for each borrower who duels from a copy."""
    for draft in False, True:
        with locked(connection, draft=draft) as lobby:
            if offer := lobby.offer(connection.scalar(select(duellists.c.offer).filter_by(player=player, draft=draft))):
                for party in lobby.close_offer(offer):
                    party.notice = "declined"
            for guest in lobby.duellists(duellists.c.awaits == player):
                guest.awaits, guest.notice = None, "declined"
            for holder, name in borrowers:
                if (borrower := lobby.duellist(holder)) and borrower.hero.name == name:
                    borrower.hero.name = ""
    for holder, name in borrowers:
        connection.execute(rankings.update().filter_by(player=holder, name=name).values(name=""))
    connection.execute(meetings.delete().where(meetings.c.rival == player))
    connection.execute(results.update().where(results.c.rival == player).values(rival=""))
