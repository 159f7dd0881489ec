"""Flank's rules, one at a time. Squares are named as in chess: seat 0 starts on rows 1 and 2."""

import pytest
from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from tests.game.tavern.laws import assert_hidden, assert_moves_look_alike, positions, shipped_rules
from webapp.game.tavern.games.flank.config import FlankArcher, FlankConfig, FlankKnight, FlankScout
from webapp.game.tavern.games.flank.messages import FlankCommand, FlankOrder, FlankPawn, FlankPlace, FlankPlacing
from webapp.game.tavern.games.flank.rules import FlankRules, FlankState
from webapp.game.tavern.table_game import Cue
from webapp.game.turn import RefusalError

UP, RIGHT, DOWN = 0, 2, 4


def cell(name):
    return (6 - int(name[1])) * 6 + "abcdef".index(name[0])


def cells(names):
    return {cell(name) for name in names.split()}


def fixed_rules():
    """The tests' own numbers, so that tuning the content breaks none of them."""
    return FlankRules(
        replace(
            shipped_rules("flank").config,
            size=6,
            home_rows=2,
            team=("archer", "knight"),
            archer=FlankArcher(health=5, run=2, nearest=2, farthest=4, bullseye=5, graze=3),
            knight=FlankKnight(health=9, sword=2, behind=3),
            scout=FlankScout(health=4, dash=4, slash=2, jab=1, ambushed=3),
            spills=(9, 12),
            soak=1,
            last_turn=16,
        )
    )


class Game:
    """A position such as `Game("archer a1", "knight c4, scout d6")`. Pawns are known by the square they began on."""

    def __init__(self, ours, theirs, turn=1):
        self.rules, self.ids, pawns = fixed_rules(), {}, []
        for seat, side in enumerate((ours, theirs)):
            for kind, square in map(str.split, side.split(", ")):
                self.ids[square] = len(pawns)
                health = self.rules.config.full_health(kind)
                pawns.append(FlankPawn(len(pawns), seat, kind, cell(square), health, (UP, DOWN)[seat]))
        self.state = FlankState(turn, tuple(pawns))

    def __getitem__(self, square):
        return next((pawn for pawn in self.state.pawns if pawn.id == self.ids[square]), None)

    def set(self, square, **changes):
        pawns = (replace(pawn, **changes) if pawn.id == self.ids[square] else pawn for pawn in self.state.pawns)
        self.state = replace(self.state, pawns=tuple(pawns))
        return self

    def command(self, orders):
        """`a1-a3` moves, and `a1*c4` shoots."""
        actions = {"-": "move", "*": "shoot"}
        return FlankCommand(tuple(FlankOrder(self.ids[o[:2]], actions[o[2]], cell(o[3:])) for o in orders.split()))

    def play(self, ours="", theirs=""):
        for seat, orders in enumerate((ours, theirs)):
            self.state, self.events = self.rules.apply(self.state, seat, self.command(orders))
        return self

    def options(self, square, action):
        options = self.rules.view(self.state, self[square].seat).options[self.ids[square]]
        return {option.cell for option in options if option.action == action}

    def healths(self):
        return [pawn.health if (pawn := self[square]) else 0 for square in self.ids]

    def winners(self):
        result = self.rules.result(self.state)
        return result and result.winners


def placing(*squares):
    return FlankPlace(tuple(FlankPlacing("scout", cell(square)) for square in squares))


def test_pawns_appear_only_when_both_sides_have_placed_them():
    rules = fixed_rules()
    state, events = rules.apply(rules.set_up(1), 0, placing("a1", "f2"))
    assert not events and not rules.view(state, 1).pawns and rules.waiting_for(state) == [1]
    state, _ = rules.apply(state, 1, placing("a6", "b5"))
    assert [(pawn.seat, pawn.cell, pawn.facing) for pawn in rules.view(state, 1).pawns] == [
        (0, cell("a1"), UP), (0, cell("f2"), UP), (1, cell("a6"), DOWN), (1, cell("b5"), DOWN),
    ]  # fmt: skip


@pytest.mark.parametrize("squares", ["a1", "a1 b1 c1", "a1 a1", "a1 a3", "a6 b6", "a1 a0"])
def test_a_side_places_its_full_number_on_different_squares_at_home(squares):
    with pytest.raises(RefusalError):
        fixed_rules().apply(FlankState(), 0, placing(*squares.split()))


@pytest.mark.parametrize("seat", [0, 1])
def test_the_suggested_pawns_are_legal_and_stand_for_a_silent_side(seat):
    rules = shipped_rules("flank")
    suggested = FlankPlace(rules.view(FlankState(), seat).set_up.pawns)
    assert rules.time_out(rules.apply(FlankState(), seat, suggested).state) == rules.time_out(FlankState())


def test_each_kind_has_its_own_moves():
    game = Game("archer a1, knight f1, scout a6", "knight d4")
    assert game.options("a1", "move") == cells("a2 a3 b2 c3 b1 c1")
    assert game.options("f1", "move") == cells("e1 e2 f2")
    assert game.options("a6", "move") == cells("a5 a4 a3 a2 b5 c4 d3 e2 b6 c6 d6 e6")
    assert game.options("a1", "shoot") & cells("b2 c2 e5 f5") == cells("c2 e5")
    assert not game.options("f1", "shoot")


@pytest.mark.parametrize("orders", ["a1-a4", "a1-b3", "a1-b1", "a1*a2", "b1*b4", "b1-b3", "a1-a2 a1-a3", "d4-d3"])
def test_an_illegal_order_is_refused(orders):
    with pytest.raises(RefusalError):
        Game("archer a1, knight b1", "knight d4").play(orders)


def test_orders_can_be_changed_until_the_other_side_has_given_theirs():
    game = Game("knight a1", "knight f6")
    game.state = game.rules.apply(game.state, 0, game.command("a1-a2")).state
    assert game.rules.view(game.state, 0).orders == game.command("a1-a2").orders
    assert game.play("a1-b1")["a1"].cell == cell("b1")


def test_a_timeout_plays_the_orders_that_were_given():
    game = Game("knight a1", "knight f6")
    game.state = game.rules.time_out(game.rules.apply(game.state, 0, game.command("a1-a2")).state).state
    assert (game["a1"].cell, game["f6"].cell, game.state.turn) == (cell("a2"), cell("f6"), 2)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("a1-b2", "c3-b2"), ("a1-c3", "c3-a1"), ("a1-c3", ""), ("a1-c3", "c3-d4 e5-d4")]
)
def test_pawns_that_meet_are_bumped_and_stay(ours, theirs):
    game = Game("archer a1", "archer c3, archer e5").play(ours, theirs)
    assert all(game[square].cell == cell(square) for square in game.ids)


def test_a_pawn_can_step_to_a_square_as_it_is_left():
    assert Game("archer a1", "archer c3").play("a1-c3", "c3-c5")["a1"].cell == cell("c3")


def test_a_volley_lands_after_the_steps_and_spares_friends():
    game = Game("archer a1, scout b5", "knight c5, knight d5, knight d3").play("a1*c4", "c5-c4 d3-e3")
    assert game.healths() == [5, 4, 9 - 5, 9 - 3, 9]


@pytest.mark.parametrize(("orders", "health"), [("a1*b4 f1*d4", 9 - 3), ("a1*b4 f1*c4", 9 - 5), ("a1*c4 f1*c4", 9 - 5)])
def test_only_the_best_volley_counts_against_a_pawn(orders, health):
    assert Game("archer a1, archer f1", "knight c4").play(orders)["c4"].health == health


def test_an_archer_stands_still_for_one_turn_to_reload():
    game = Game("archer a1", "knight f6").play("a1*c3")
    assert not game.options("a1", "move") and not game.options("a1", "shoot")
    assert game.play().options("a1", "shoot")


def test_an_archer_outruns_a_knight():
    game = Game("archer c4", "knight c5").play("c4-c2", "c5-c4")
    assert game.healths() == [5, 9]


def test_an_archer_beats_a_knight_from_afar():
    game = Game("archer c1", "knight c6").play("c1*c5", "c6-c5").play("", "c6-c4").play("c1*c3", "c6-c3")
    assert game.healths() == [5, 0] and game.winners() == (0,)


def test_unless_the_archer_is_caught_reloading():
    game = Game("archer c1", "knight c4").play("c1*e3", "c4-c3").play("", "c4-c2")
    assert game.healths() == [5 - 2, 9]
    assert Cue(1, "caught-reloading", 0) in game.events


def test_a_knight_faces_its_step_and_strikes_the_three_squares_in_front():
    game = Game("knight b3", "archer d4, archer d3, archer d2, archer c4").play("b3-c3")
    assert game["b3"].facing == RIGHT and game.healths() == [9, 3, 3, 3, 5]


def test_a_bumped_knight_still_turns_and_strikes():
    assert Game("knight b3", "archer c3").play("b3-c3").healths() == [9, 3]


def test_a_knight_ends_the_dash_that_it_blocks_and_strikes_the_scout():
    game = Game("scout c1", "knight d4, archer c4").play("c1-c5", "d4-c3")
    assert game["c1"].cell == cell("c2") and game.healths() == [4 - 2, 9, 5]


@pytest.mark.parametrize(("facing", "health"), list(enumerate([4, 4, 9, 9, 9, 9, 9, 4])))
def test_unless_the_knight_is_struck_from_behind(facing, health):
    game = Game("scout c1", "knight c3").set("c3", facing=facing).play("c1-c5")
    assert game["c3"].health == health
    assert game["c1"].cell == cell("c2" if health == 9 else "c5")


@pytest.mark.parametrize(("order", "health"), [("a2-d5", 9 - 1 - 3), ("a2-c4", 9)])
def test_a_jab_hurts_a_knight_only_from_behind(order, health):
    assert Game("scout a2", "knight d4").play(order)["d4"].health == health


def test_a_sword_from_behind_hurts_a_knight_more():
    assert Game("knight c5", "knight c3").play("c5-c4").healths() == [9, 9 - 2 - 3]


def test_a_scout_hits_all_on_its_way_once_and_jabs_those_beside_its_stop():
    game = Game("scout c1, archer c3", "archer c2, archer c4, archer b5, archer d6")
    for square in ("c2", "c4", "b5", "d6"):
        game.set(square, reloading=True)
    assert game.play("c1-c5").healths() == [4, 5, 3, 3, 4, 5]


def test_a_scout_fells_an_archer_before_it_can_shoot():
    game = Game("scout c1", "archer c3").set("c3", health=2).play("c1-c5", "c3*c5")
    assert game.healths() == [4, 0]


@pytest.mark.parametrize("order", ["b1-b5", "b1-b2"])
def test_unless_another_pawn_is_waiting_for_the_dash(order):
    game = Game("scout b1", "archer b3, archer c4").play(order, "b3*f3")
    assert game.healths() == [4 - 3, 5, 5] and game["b1"].cell == cell("b2")


def test_a_pawn_guards_only_a_neighbour_and_only_while_it_waits():
    def dash_at_archer(theirs, orders=""):
        return Game("scout b1", theirs).play("b1-b4", orders).healths()[:2]

    assert dash_at_archer("archer b3") == [4, 3]
    assert dash_at_archer("archer b3, archer d3") == [4, 3]
    assert dash_at_archer("archer b3, archer c2", "c2*f2") == [4, 3]
    assert dash_at_archer("archer b3, archer c2") == [1, 5]


@pytest.mark.parametrize(("theirs", "order"), [("a4", "a4-a1"), ("a5", "a5-a1")])
def test_scouts_that_pass_each_other_are_both_hit(theirs, order):
    assert Game("scout a1", f"scout {theirs}").play("a1-a5", order).healths() == [2, 2]


def test_scouts_that_want_one_square_both_stop_short():
    game = Game("scout a1", "scout e3").play("a1-a3", "e3-a3")
    assert (game["a1"].cell, game["e3"].cell) == (cell("a2"), cell("b3"))


@pytest.mark.parametrize(("turn", "healths"), [(8, [5, 5, 5]), (9, [4, 5, 5]), (12, [4, 4, 5])])
def test_the_spill_creeps_in_a_ring_at_a_time(turn, healths):
    assert Game("archer a1, archer b2", "archer d4", turn).play().healths() == healths


def test_the_spill_is_shown_a_turn_ahead():
    game = Game("archer a1", "archer d4", turn=8)
    warned = game.rules.view(game.state, 0)
    assert not warned.wet and len(warned.wet_next) == 20
    assert game.rules.view(game.play().state, 0).wet == warned.wet_next


def test_last_pawns_that_fall_together_draw():
    assert Game("archer a1", "archer a4").play("a1*a4", "a4*a1").winners() == ()


@pytest.mark.parametrize(("ours", "winners"), [("scout c3, scout d3", (0,)), ("archer c3", (1,)), ("knight c3", ())])
def test_after_the_last_turn_more_pawns_win_and_then_more_health(ours, winners):
    game = Game(ours, "knight c4", turn=15).set("c3", facing=DOWN).set("c4", facing=1)
    assert game.play().winners() is None
    assert game.play().winners() == winners


def test_a_view_shows_what_each_enemy_threatens():
    game = Game("scout f1", "knight a6, archer f6").set("f6", reloading=True)
    knight, archer = game.rules.view(game.state, 0).threats.values()
    assert set(knight) == cells("a5 b5 b6 a4 b4 c4 c5 c6") and not archer


def test_no_blow_falls_outside_the_threats_and_no_square_is_shared():
    rules, blows = shipped_rules("flank"), 0
    for seed in range(4):
        for state, seat, move in positions(rules, ["bold", "plain"], seed):
            after, events = rules.apply(state, seat, move)
            places = {pawn.id: pawn.cell for pawn in after.pawns}
            assert len(set(places.values())) == len(places)
            threats = rules.view(state, 0).threats | rules.view(state, 1).threats
            for blow in (blow for event in events for blow in getattr(event, "blows", ())):
                if blow.cause in ("sword", "graze", "bullseye", "jab") and blow.target in places:
                    assert places[blow.target] in threats[blow.by]
                    blows += 1
    assert blows


def test_no_placing_or_order_is_shown_early():
    def without_the_other_sides(state, seat):
        placings = {each: placed if each == seat else () for each, placed in state.placings.items()}
        orders = {each: given if each == seat else () for each, given in state.orders.items()}
        return replace(state, placings=placings, orders=orders)

    assert_hidden(shipped_rules("flank"), ["sharp", "bold"], without_the_other_sides, seeds=(1, 2))


@pytest.mark.parametrize(("seat", "squares", "orders"), [(0, "a1 b1 c2", "a1*c3"), (1, "a6 b6 c5", "f6*d4")])
def test_secret_moves_look_alike_to_the_other_side(seat, squares, orders):
    game, (first, *others) = Game("archer a1", "archer f6"), squares.split()
    assert_moves_look_alike(game.rules, FlankState(), seat, [placing(first, other) for other in others], 2)
    assert_moves_look_alike(game.rules, game.state, seat, [game.command(""), game.command(orders)], 2)


@pytest.mark.parametrize("change", [{"spills": [12, 9]}, {"temperaments": {}}, {"team": []}, {"size": 3}])
def test_numbers_that_cannot_be_played_are_refused(change):
    with pytest.raises(ValidationError):
        convert(to_builtins(shipped_rules("flank").config) | change, FlankConfig)
