"""Builds the view of the room: its regulars, and each game as one player stands with it."""

from collections.abc import Collection, Mapping, Sequence

from webapp.game.content import Content
from webapp.game.tavern.config import TavernConfig
from webapp.game.tavern.registry import table_games
from webapp.game.tavern.totals import wins_at
from webapp.play.tavern.messages import GameListing, PrizeView, RegularView, RoomView
from webapp.play.tavern.seating import Visitor
from webapp.store.matches.match_rows import Match


def room_view(
    content: Content,
    tavern: TavernConfig,
    visitor: Visitor,
    totals: Mapping[str, int],
    unfinished: Sequence[Match],
    *,
    unreadable: Collection[str],
) -> RoomView:
    """`unfinished` has the player's latest table first. `unreadable` names the games at which they have lost one."""
    codes = {match.kind: match.id for match in reversed(unfinished)}
    in_order = sorted(content.tables, key=lambda name: (content.tables[name].order, name))
    return RoomView(
        name=tavern.name,
        stage=tavern.stage,
        tune=tavern.tune,
        sounds=tavern.sounds,
        phrases=tavern.phrases,
        regulars=tuple(
            RegularView(id=who, name=character.name, about=regular.about, look=character.look, voice=character.voice)
            for who, regular in tavern.regulars.items()
            if (character := content.characters[who]).look
        ),
        games=tuple(
            _listing(content, name, totals.get(wins_at(name), 0), codes.get(name), unreadable=name in unreadable)
            for name in in_order
        ),
        player=visitor.name,
        look=visitor.look,
    )


def prize_views(content: Content, game: str) -> dict[str, PrizeView]:
    """The items that a game's wins earn, by id."""
    prizes = content.tables[game].prizes.items if game in content.tables else ()
    return {
        prize.item: PrizeView(name=item.name, art=item.art, wins=prize.wins)
        for prize in prizes
        for item in [content.items[prize.item]]
    }


def _listing(content: Content, name: str, wins: int, unfinished: str | None, *, unreadable: bool) -> GameListing:
    table = content.tables[name]
    return GameListing(
        id=name,
        name=table.name,
        blurb=table.blurb,
        seats=table_games()[name].seats,
        regulars=tuple(table.regulars),
        wins=wins,
        coins=table.prizes.coins_for(wins + 1),
        prizes=tuple(prize_views(content, name).values()),
        unfinished=unfinished,
        unreadable=unreadable,
    )
