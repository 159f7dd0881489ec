"""Small positions of Puff with numbers of their own, and dice that fall as a test says."""

from msgspec import convert
from msgspec.structs import replace

from webapp.game.tavern.games.puff.config import PuffConfig
from webapp.game.tavern.games.puff.messages import PuffEquip, PuffGear, PuffGo, PuffStruck
from webapp.game.tavern.games.puff.rules import PuffRules
from webapp.game.tavern.games.puff.skirmish import Skirmish


def figure(side, letter, *attacks, **numbers):
    plain = {"rank": 4, "defence": 2, "health": 10, "stamina": 8, "speed": 2}
    return {
        "side": side,
        "letter": letter,
        **plain,
        "attacks": [{"cost": 3, "damage": 5, **a} for a in attacks],
        **numbers,
    }


RULES = {
    "figures": {
        "shield": figure("blue", "S", {"id": "shove", "shoves": True, "winds": 4}, guards=True),
        "bow": figure("blue", "B", {"id": "shoot", "nearest": 2, "farthest": 3}, {"id": "pierce", "pierces": True}),
        "twin": figure("blue", "T", {"id": "slash"}, {"id": "flurry", "cost": 6, "strikes": 2}),
        "red": figure("red", "R", {"id": "clobber"}, {"id": "sweep", "sweeps": True}, defence=3),
        "minion": figure("red", "m", {"id": "jab"}, rank=3, health=5, minion=True),
    },
    "armours": {"mail": {"protection": 3, "weight": 0}, "plate": {"protection": 4, "weight": 2}},
    "weapons": {"ash": {"damage": 0, "weight": 0}, "iron": {"damage": 1, "weight": 1}},
    "success": 4,
    "step_cost": 1,
    "guard_cost": 1,
    "recovery": 2,
    "rest": 5,
    "deepest_debt": 4,
    "slices": 2,
    "rounds": 4,
}
LIGHT = PuffGear(armour="mail", weapon="ash")


def rules_for(board):
    """`board` is its rows, with spaces between them. Only the figures on it are in the game."""
    figures = {kind: rule for kind, rule in RULES["figures"].items() if rule["letter"] in board}
    return PuffRules(convert({**RULES, "figures": figures, "boards": [board.split()]}, PuffConfig))


def outfit(rules, side, gear=LIGHT):
    return PuffEquip(gear={kind: gear for kind, rule in rules.config.figures.items() if rule.side == side})


def begin(rules, gear=LIGHT, **changes):
    """The first go. `changes` are to the fields of each kind of figure."""
    state = rules.set_up(1)
    for seat, side in enumerate(("blue", "red")):
        state = rules.apply(state, seat, outfit(rules, side, gear)).state
    return replace(state, figures=tuple(replace(each, **changes.get(each.kind, {})) for each in state.figures))


class LoadedDice:
    def __init__(self, faces):
        self.faces = [int(face) for face in faces.replace(" ", "")]

    def one_of(self, _faces):
        return self.faces.pop(0)


class Scene(Skirmish):
    """A skirmish whose figures are found by their kinds."""

    def __init__(self, board, gear=LIGHT, **changes):
        rules = rules_for(board)
        super().__init__(rules.config, rules.boards[0], begin(rules, gear, **changes).figures, LoadedDice(""))

    def __getitem__(self, kind):
        return next((each for each in self.figures.values() if each.kind == kind), None)

    def go(self, kind, attack=None, target=None, *, to=None, dice=""):
        """Plays a go that must use up exactly these dice, and returns its strikes."""
        self.dice, self.events = LoadedDice(dice), []
        mover = self[kind]
        square = mover.square if to is None else to
        self.play(mover.side, PuffGo(figure=mover.id, to=square, attack=attack, target=target and self[target].id))
        assert not self.dice.faces
        return [event for event in self.events if isinstance(event, PuffStruck)]
