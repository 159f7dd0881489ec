"""What the title screen shows of a player's game. See docs/designers/rosettes.md."""

from msgspec.structs import replace

from webapp.game.commands import Command, Enter, GoHome, Walk
from webapp.game.engine import apply, copy_of
from webapp.game.rosettes.cabinet import cabinet_view
from webapp.game.rosettes.totals import PlayerTotals
from webapp.game.story.calls import steps_of
from webapp.game.story.script import Curtain, EnterWilds
from webapp.game.story.staging import raise_curtain, set_stage
from webapp.game.turn import Situation, Turn
from webapp.game.views.map import map_view
from webapp.game.views.stage import stage_view
from webapp.game.views.types import StageView, WireStruct
from webapp.game.world import reachability


class TitleView(WireStruct, frozen=True):
    stage: StageView
    name: str
    level: int
    place: str
    goal: str
    foe: str = ""  # of a fight that is not over
    rosettes: tuple[int, int] | None = None  # earned, and in all
    saved_games: int = 0
    run_waits: bool = False  # one was left, and can be resumed
    to_wilds: tuple[Command, ...] = ()  # what takes the hero to the Wilds, if they are free to go


def title_view(now: Situation, picture: Curtain, record: PlayerTotals, saved_games: int) -> TitleView:
    state, fight, rosettes = now.state, now.state.fight, cabinet_view(now, record).rosettes
    turn = Turn(now.content, replace(copy_of(state), stage=None))
    raise_curtain(turn, picture)
    return TitleView(
        stage=stage_view(turn, set_stage(turn)),
        name=state.hero.name,
        level=now.level,
        place=(now.node.name if state.stack and not (fight or state.run) else "") or now.map.name,
        goal=map_view(now).goal,
        foe=now.foe(fight.enemy).name if fight and not fight.ending else "",
        rosettes=(sum(rosette.earned for rosette in rosettes), len(rosettes)) if rosettes else None,
        saved_games=saved_games,
        run_waits=state.left_run is not None,
        to_wilds=_way_to_wilds(now),
    )


def _way_to_wilds(now: Situation) -> tuple[Command, ...]:
    content = now.content
    if now.state.stack or now.state.run or not content.wilds:
        return ()
    home = () if now.state.map == content.game.world else (GoHome(),)
    there = Situation(content, apply(content, now.state, GoHome())[0]) if home else now
    for name in reachability.routes(there):
        is_gate = any(isinstance(step, EnterWilds) for step in steps_of(content, [there.map.nodes[name].scene]))
        if is_gate and not reachability.is_locked(there, name):
            return (*home, *([Walk(name)] if name != there.state.node else []), Enter())
    return ()
