"""Builds the duel status that a tab is sent. It decides what a browser may know of a duel."""

from math import ceil

from msgspec.structs import replace

from webapp.game.duels.duel import Side, missed
from webapp.game.events import Who
from webapp.game.views.duel import bare_situation, look_of, name_of
from webapp.game.views.hero import item_views
from webapp.play.duels.kind import SeatDetails, duel_of, state_of, view_builder
from webapp.play.duels.messages import DuelRecord, DuelResult, DuelStatus, DuelView, Emoted, OfferView, RivalView
from webapp.play.duels.transaction import DuelTransaction
from webapp.store.duels.lobby import Duellist
from webapp.store.duels.rankings import Ranking
from webapp.store.duels.results import result_of
from webapp.store.matches.match_rows import Match
from webapp.store.players.saves import GameRef


def status_of(txn: DuelTransaction, ref: GameRef, *, is_open: bool, searching: int) -> DuelStatus:
    """Builds a tab's status, in the language of `txn.catalog`. A player's record shows in all of their games."""
    lobby, config = txn.lobby, txn.config
    player, duellist = lobby.duellist(ref.player), lobby.duellist_at(ref)
    record = _record(lobby.ranking(player)) if player else None
    others = count_for(is_open, searching, among=bool(duellist and duellist.searching))
    if duellist is None:
        return DuelStatus(open=is_open, others=others, record=record)
    link, match = lobby.link(duellist), txn.lobby.match_of(duellist)
    host = lobby.duellist(duellist.awaits) if duellist.awaits else None
    status = DuelStatus(
        open=is_open or duellist.searching,
        others=others,
        record=record,
        challenge=f"/?duel={link.code}" if link.ends > txn.now else None,
        awaiting=rival_view(txn, host) if host else None,
        offer=_offer_view(txn, duellist),
        duel=_duel_view(txn, match, duellist) if match else None,
        notice=duellist.notice,
    )
    if not duellist.searching:
        return status
    spar_ms = _ms(duellist.since + config.timers.spar - txn.now)
    return replace(status, searching=True, banner=config.banner, spar_ms=spar_ms)


def count_for(is_open: bool, searching: int, *, among: bool) -> int:
    """How many others a switch shows to be searching."""
    return max(searching - among, 0) if is_open or among else 0


def rival_view(txn: DuelTransaction, rival: Duellist) -> RivalView:
    content, side, record = txn.catalog.content, Side(rival.hero), _record(txn.lobby.ranking(rival))
    return RivalView(
        name=name_of(txn.catalog.text, side, txn.name_of(rival)),
        level=content.game.level_at(rival.hero.xp),
        look=look_of(content, side),
        rating=record.rating if record else None,
    )


def _ms(seconds: float) -> int:
    return max(ceil(seconds * 1000), 0)


def _record(ranking: Ranking) -> DuelRecord | None:
    return None if ranking.mu is None else DuelRecord(rating=ranking.rating, wins=ranking.wins, losses=ranking.losses)


def _offer_view(txn: DuelTransaction, duellist: Duellist) -> OfferView | None:
    offer = txn.lobby.offer(duellist.offer)
    if offer is None or (rival := txn.lobby.duellist(offer.rival_of(duellist.player))) is None:
        return None
    return OfferView(
        id=offer.id,
        kind=offer.kind,
        rival=rival_view(txn, rival),
        ms=_ms(offer.due - txn.now),
        full_ms=_ms(offer.seconds),
        accepted=duellist.player in offer.accepted,
    )


def _duel_view(txn: DuelTransaction, match: Match, duellist: Duellist) -> DuelView:
    duel, seat = duel_of(match.terms), int(match.seats[1].player == duellist.player)
    text, rules, seen = txn.catalog.text, duel.rules, duel.view(state_of(match), seat)
    builder = view_builder(txn.catalog, match, seen)
    view, events = builder.frame()
    own, other = SeatDetails.of(match.seats[seat]), SeatDetails.of(match.seats[1 - seat])
    sides: dict[Who, SeatDetails] = {"hero": own, "foe": other}
    shown = DuelView(
        id=match.id,
        kind=duel.kind,
        version=builder.version,
        view=view,
        events=events,
        ms=0,
        full_ms=_ms(rules.timers.pick),
        beat_ms=_ms(rules.timers.beat),
        emotes=tuple(text[f"duellist.{emote}"] for emote in rules.emotes),
        missed=(missed(seen.rounds, seat), missed(seen.rounds, 1 - seat)),
        emoted=tuple(
            Emoted(who=who, number=side.emotes, text=text[f"duellist.{side.emote}"], gesture=side.emote)
            for who, side in sides.items()
            if side.emote
        ),
        kept_files=_edited_since(txn, builder.setting.files),
    )
    if verdict := seen.verdict:
        result = DuelResult(
            outcome="void" if verdict.loser is None else "lost" if verdict.loser == seat else "won",
            cause=verdict.cause,
            replay=f"/replay/{own.replay}",
        )
        return replace(shown, result=_with_winnings(txn, result, match, duellist))
    ms = _ms((match.due or txn.now) - txn.now)
    return replace(shown, ms=ms, picked=seen.picked, foe_picked=seen.foe_picked, foe_away=match.seats[1 - seat].away)


def _edited_since(txn: DuelTransaction, files: dict[str, str]) -> dict[str, str]:
    assets = txn.catalog.assets
    return {path: digest for path, digest in files.items() if path not in assets or assets[path].hash != digest}


def _with_winnings(txn: DuelTransaction, shown: DuelResult, match: Match, duellist: Duellist) -> DuelResult:
    if (rated := result_of(txn.lobby.connection, duellist.player, match.id)) is None:
        return shown
    content = txn.catalog.content
    renamed = content.aliases.get("item", {})
    items = item_views(bare_situation(content, duellist.hero), (renamed.get(item, item) for item in rated.trophies))
    return replace(shown, coins=rated.coins, rating=rated.rating, change=rated.change, items=items)
