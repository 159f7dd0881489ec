"""The Daily Riddle on a server whose date a test sets."""

from datetime import date

from webapp.game.combat.attacks import ATTACKS
from webapp.game.riddle.fight import RiddleFight
from webapp.store.riddles import stored_riddle

THURSDAY = date(2027, 1, 7)


class Calendar:
    def __init__(self, monkeypatch):
        self.today = THURSDAY
        monkeypatch.setattr("webapp.web.routes.riddle.today", lambda: self.today)


def picks_that(app, day, *results):
    """The picks that give these results in a day's stored riddle, and then the last one over and over to the end.

    Where such a pick is barred, the round is drawn, or else won.
    """
    service = app.extensions["service"]
    with service.saves.engine.connect() as connection:
        riddle = stored_riddle(connection, day, service.draft)
    game, picks, wanted = service.live_content.catalog.content.game, [], list(results)
    while not (fight := RiddleFight(riddle, game, picks)).ending:
        allowed = (attack for attack in ATTACKS if attack != fight.barred)
        giving = {RiddleFight(riddle, game, [*picks, attack]).rounds[-1].result: attack for attack in allowed}
        picks.append(giving.get(wanted[0]) or giving.get("draw") or giving["win"])
        if wanted[0] in giving and len(wanted) > 1:
            wanted.pop(0)
    return picks
