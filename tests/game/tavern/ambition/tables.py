"""Sets an Ambition table to a position, and plays turns at it."""

from tests.game.tavern.laws import shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.games.ambition.messages import AmbitionAnswer, AmbitionPlay, AmbitionSay

SHARE, GRAB = AmbitionPlay(card="quandary", way="good"), AmbitionPlay(card="quandary", way="me")
KEEP_HELP, TAKE_HURT = AmbitionPlay(card="help", way="me"), AmbitionPlay(card="hurt", way="good")
FLAT = 40  # a space that is far from both slopes


def helps(target):
    return AmbitionPlay(card="help", way="good", target=target)


def hurts(target):
    return AmbitionPlay(card="hurt", way="me", target=target)


class Table:
    """Everyone holds one card of each kind, turn after turn."""

    def __init__(self, *spaces):
        self.rules = shipped_rules("ambition")
        self.state = self.rules.set_up(1)
        self.events = []
        for player, space in zip(self.state.players, (*spaces, *[FLAT] * 4), strict=False):
            player.space = space
        self._deal()

    def _deal(self):
        for player in self.state.players:
            player.hand = ("quandary", "help", "hurt")

    def move(self, seat, move):
        self.state, self.events = self.rules.apply(self.state, seat, move)

    def turn(self, *plays):
        """Plays these from seat 0 on, and gives everyone's space. The other seats keep a Help, and so move 1."""
        for seat in self.rules.waiting_for(self.state):
            self.move(seat, plays[seat] if seat < len(plays) else KEEP_HELP)
        self._deal()
        return [player.space for player in self.state.players]

    def say(self, seat, phrase, to=None):
        self.move(seat, AmbitionSay(phrase=phrase, to=to))

    def agree(self, by, offer, to):
        self.say(by, offer, None if offer in ("share", "claim") else to)
        self.move(to, AmbitionAnswer(to=by, offer=offer, reply="yes"))

    def view(self, seat=0):
        return self.rules.view(self.state, seat)

    def verdicts(self):
        return {(verdict.by, verdict.duty, verdict.kept) for verdict in self.state.last.verdicts}

    def bot(self, seat, strategy, seed=1):
        return self.rules.bot_move(self.view(seat), strategy, Dice(seed))
