"""Words what the softlock searches find, and what they leave open."""

from collections.abc import Collection, Iterator
from itertools import groupby

from msgspec import Struct

from webapp.catalog.loading.source_files import Where
from webapp.game.content import Content
from webapp.game.world.maps import place
from webapp.studio.softlocks.puzzles import Puzzle
from webapp.studio.softlocks.routes import DeadEnd


class Softlock(Struct, frozen=True):
    file: str
    where: Where
    message: str
    is_certain: bool = True  # or else it is only not ruled out


class GoalWording(Struct, frozen=True):
    """What can be said of something that a player must always be able to reach."""

    impossible: Softlock
    unproved: Softlock
    lost: str
    perhaps_lost: str

    def trap(self, found: DeadEnd) -> Softlock:
        return Softlock(found.origin.file, found.origin.where, f"after this {self.lost}. Steps: {found.steps}")

    def suspicion(self, found: DeadEnd) -> Softlock:
        message = f"after this {self.perhaps_lost}, though that could not be proved. Steps: {found.steps}"
        return Softlock(found.origin.file, found.origin.where, message, is_certain=False)


def ending_wording(content: Content) -> GoalWording:
    never = f"the ending can never be reached: no way of playing sets {content.game.ending!r}"
    return GoalWording(
        impossible=Softlock("game.json", ("ending",), never),
        unproved=unproved("that the ending can always be reached"),
        lost="the ending can no longer be reached",
        perhaps_lost="the ending may be out of reach",
    )


def puzzle_wording(puzzle: Puzzle) -> GoalWording:
    asking, wants = puzzle.origin, puzzle.wants
    never = f"this puzzle needs {wants}, which the map {asking.map!r} does not supply"
    return GoalWording(
        impossible=Softlock(asking.file, asking.where, never),
        unproved=unproved(f"that this puzzle's {wants} can always be had", asking.file, asking.where),
        lost=f"{wants} is lost for good, and the puzzle at {asking.place} needs it",
        perhaps_lost=f"the puzzle at {asking.place} may lack {wants} for good",
    )


def unproved(claim: str, file: str = "game.json", where: Where = ("ending",)) -> Softlock:
    return Softlock(file, where, f"the search for softlocks reached its limit before it could prove {claim}", False)


def unproved_places(places: Collection[str]) -> Iterator[Softlock]:
    for map_id, on_map in groupby(sorted(places), key=lambda at: at.partition("/")[0]):
        nodes = ", ".join(repr(at.partition("/")[2]) for at in on_map)
        yield unproved(f"that these nodes can be reached: {nodes}", f"maps/{map_id}.json", ("nodes",))


def unreached_places(content: Content, reached: Collection[str]) -> Iterator[Softlock]:
    """Names every sealed secret, but of other nodes only the first in each part that is cut off."""
    for map_id, area in content.maps.items():
        file = f"maps/{map_id}.json"
        missed = [node_id for node_id in area.nodes if place(map_id, node_id) not in reached]
        if len(missed) == len(area.nodes):
            yield Softlock(file, ("entry",), "this map can never be reached")
            continue
        for node_id in missed:
            node = area.nodes[node_id]
            beside = [link for link in node.links if link not in missed]
            if node.kind == "secret":
                yield Softlock(file, ("nodes", node_id, "opens"), f"the secret {node_id!r} can never open to the hero")
            elif beside and node.when.parts:
                message = f"the node {node_id!r} can never be reached: it is never there while the hero can get to it"
                yield Softlock(file, ("nodes", node_id, "if"), message)
            elif beside:
                message = f"the node {node_id!r} can never be reached: there is no getting past {beside[0]!r}"
                yield Softlock(file, ("nodes", node_id), message)
