"""Values and plural forms, in each kind of text that a player reads."""

from msgspec.structs import replace

from tests.support.player import Player, fighting, present, reading
from tests.support.worlds import GAME, enemy, event, item, road, world
from webapp.game.commands import Buy, Choose, Command, Continue, Enter, Sign, Walk
from webapp.game.events import Balked, FightEnded
from webapp.game.story.quests import Quest, QuestEntry
from webapp.game.story.script import Condition
from webapp.game.views.build import view_after
from webapp.game.views.types import ShopView

WORDS = "{item:flask} {item:flask|one:flask|other:flasks}, {count:oil} oil, {coins} [gold]coins[/]"
FLASK = {"flask": item(stacks=True, price=2, about=WORDS)}


def test_goals_journal_locks_descriptions_and_greetings_follow_the_save() -> None:
    content = world(
        road(start={}, inn=event("inn"), door=event("inn", lock={"until": "never", "says": WORDS})),
        game={"goals": [{"text": WORDS}]},
        scenes={"inn": [{"set_count": {"oil": 7}, "coins": 10}, {"shop": "stall"}]},
        items=FLASK,
        shops={"stall": {"name": "Stall", "greeting": WORDS, "stock": ["flask"]}},
    )
    player = Player(replace(content, quests={"oil": Quest("Oil", (QuestEntry(WORDS),), Condition(("never",)))}))

    def play(*wishes: Command) -> None:
        for wish in wishes:
            before, shown = player.state, player.view
            player.do(wish)
            assert view_after(player.content, player.state, before, shown) == player.view

    play(Walk("inn"), Enter(), Continue(), Buy("flask"))
    shop = player.overlay(ShopView)
    assert shop.greeting == shop.stock[0].about == "1 flask, 7 oil, 8 [gold]coins[/]"
    play(Buy("flask"), Continue(), Walk("door"))
    bag = present(player.view.bag)
    texts = {player.map.goal, bag.items["flask"].about, *present(bag.journal).quests["oil"].entries}
    assert texts == {player.saw(Balked)[0].text} == {"2 flasks, 7 oil, 6 [gold]coins[/]"}


def test_lines_choices_letters_and_credits_take_values() -> None:
    steps = [
        {"give": "flask", "count": "oil"},
        {"say": f"hero: {WORDS}", "choices": [WORDS, {"text": WORDS, "if": "never", "locked": WORDS}]},
        {"letter": WORDS, "greeting": "Dear {hero} of {coins},"},
        {"credits": [{"heading": WORDS, "lines": WORDS}]},
    ]
    marked, player = "1 flask, 1 oil, 5 [gold]coins[/]", reading(steps, coins=5, items=FLASK)
    player.tap()
    assert (player.line, player.scene.choices) == ("1 flask, 1 oil, 5 coins", (marked,))
    assert [(shut.text, shut.why) for shut in player.scene.locked] == [(marked, marked)]
    spans = present(player.scene.line).spans
    player.do(Choose(0))
    letter = present(player.scene.letter)
    assert (letter.greeting, letter.paragraphs) == ("Dear {hero} of 5,", (spans,))
    player.do(Sign("Pip"))
    assert (player.scene.credits[0].heading, *player.scene.credits[0].lines) == (marked, marked)


def test_a_name_is_never_read_as_markup_or_as_a_value() -> None:
    player = Player(
        world(items={"stick": item("sword", about="{hero}'s, for {coins}")}, game={"goals": [{"text": "Go, {hero}."}]})
    )
    player.state.hero.name = "[red]{coins}"
    again = view_after(player.content, player.state, player.state, player.view)
    assert present(again.map).goal == "Go, [[red]{coins}."
    assert present(again.bag).items["stick"].about == "[[red]{coins}'s, for 0"


def test_a_fight_takes_numbers_but_keeps_the_players_name_out_of_what_replays_hold() -> None:
    player = fighting(enemy(epithet="Bane of {hero}", health=1, quips={"lose": "{hero} has {coins}!"}), coins=4)
    player.state.hero.name = "Secret"
    assert player.fight.epithet == f"Bane of {GAME['hero']['name']}"
    player.win()
    assert player.saw(FightEnded)[0].quip == "Pip has 4!"
