"""Builds the duel status that a tab is sent. It decides what a browser may know of a duel."""

from math import ceil

from msgspec.structs import replace

from webapp.game.duels.duel import Duel, Side
from webapp.game.events import Who
from webapp.game.views.duel import DuelViewBuilder, bare_situation, look_of, name_of
from webapp.game.views.hero import item_views
from webapp.play.duels.messages import DuelRecord, DuelResult, DuelStatus, DuelView, Emoted, OfferView, RivalView
from webapp.play.duels.transaction import DuelTransaction, side_of
from webapp.store.duels.duel_rows import Duellist
from webapp.store.duels.rankings import rating_of
from webapp.store.duels.results import result_of
from webapp.store.players.saves import GameRef


def status_of(txn: DuelTransaction, ref: GameRef, *, is_open: bool, searching: int) -> DuelStatus:
    """Builds a tab's status, in the language of `txn.catalog`. A player's record shows in all of their games."""
    player, duellist = txn.rows.duellist(ref.player), txn.rows.duellist_at(ref)
    record = _record(player) if player and player.mu is not None else None
    others = count_for(is_open, searching, among=bool(duellist and duellist.searching))
    if duellist is None:
        return DuelStatus(open=is_open, others=others, record=record)
    config, duel = txn.config, txn.rows.duel(duellist.duel)
    host = txn.rows.duellist(duellist.awaits) if duellist.awaits else None
    status = DuelStatus(
        open=is_open or duellist.searching,
        others=others,
        record=record,
        challenge=f"/?duel={duellist.code}" if duellist.code_ends > txn.now else None,
        awaiting=rival_view(txn, side_of(host)) if host else None,
        offer=_offer_view(txn, duel, duel.index(duellist.player)) if duel and duel.offered else None,
        duel=_duel_view(txn, duel, duel.index(duellist.player)) if duel and not duel.offered else None,
        notice=duellist.notice,
    )
    if not duellist.searching:
        return status
    spar_ms = _ms(duellist.since + config.timers.spar - txn.now)
    return replace(status, searching=True, banner=config.banner, spar_ms=spar_ms)


def count_for(is_open: bool, searching: int, *, among: bool) -> int:
    """How many others a switch shows to be searching."""
    return max(searching - among, 0) if is_open or among else 0


def rival_view(txn: DuelTransaction, side: Side) -> RivalView:
    content = txn.catalog.content
    return RivalView(
        name=name_of(txn.catalog.text, side),
        level=content.game.level_at(side.hero.xp),
        look=look_of(content, side),
        rating=side.rating,
    )


def _ms(seconds: float) -> int:
    return max(ceil(seconds * 1000), 0)


def _record(duellist: Duellist) -> DuelRecord:
    return DuelRecord(rating=rating_of(duellist.mu), wins=duellist.wins, losses=duellist.losses)


def _offer_view(txn: DuelTransaction, offer: Duel, index: int) -> OfferView:
    return OfferView(
        id=offer.id,
        kind=offer.kind,
        rival=rival_view(txn, offer.sides[1 - index]),
        ms=_ms(offer.due - txn.now),
        full_ms=_ms(offer.rules.timers.offer),
        accepted=offer.sides[index].accepted,
    )


def _duel_view(txn: DuelTransaction, duel: Duel, index: int) -> DuelView:
    text, rules, own, other = txn.catalog.text, duel.rules, duel.sides[index], duel.sides[1 - index]
    builder = DuelViewBuilder(txn.catalog.content, text, duel, index)
    view, events = builder.frame()
    sides: dict[Who, Side] = {"hero": own, "foe": other}
    shown = DuelView(
        id=duel.id,
        kind=duel.kind,
        version=builder.version,
        view=view,
        events=events,
        ms=0,
        full_ms=_ms(rules.timers.pick),
        beat_ms=_ms(rules.timers.beat),
        emotes=tuple(text[f"duellist.{emote}"] for emote in rules.emotes),
        missed=(duel.missed(index), duel.missed(1 - index)),
        emoted=tuple(
            Emoted(who=who, number=side.emotes, text=text[f"duellist.{side.emote}"], gesture=side.emote)
            for who, side in sides.items()
            if side.emote
        ),
        kept_files=_edited_since(txn, builder.setting.files),
    )
    if duel.verdict:
        return replace(shown, result=_result(txn, duel, index))
    ms = _ms(duel.due - txn.now)
    return replace(shown, ms=ms, picked=own.pick, foe_picked=other.pick is not None, foe_away=other.away)


def _edited_since(txn: DuelTransaction, files: dict[str, str]) -> dict[str, str]:
    assets = txn.catalog.assets
    return {path: digest for path, digest in files.items() if path not in assets or assets[path].hash != digest}


def _result(txn: DuelTransaction, duel: Duel, index: int) -> DuelResult:
    assert duel.verdict
    loser, side = duel.verdict.loser, duel.sides[index]
    shown = DuelResult(
        outcome="void" if loser is None else "lost" if loser == index else "won",
        cause=duel.verdict.cause,
        replay=f"/replay/{side.replay}",
    )
    if (rated := result_of(txn.rows.connection, side.player, duel.id)) is None:
        return shown
    content = txn.catalog.content
    renamed = content.aliases.get("item", {})
    items = item_views(bare_situation(content, side.hero), (renamed.get(item, item) for item in rated.trophies))
    return replace(shown, coins=rated.coins, rating=rated.rating, change=rated.change, items=items)
