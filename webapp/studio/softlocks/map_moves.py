"""The moves of the maps. They model `walks.py`, `visits.py` and `travel.py` in `game/world`."""

from dataclasses import dataclass, replace
from functools import cached_property

from webapp.game.content import Content
from webapp.game.story.calls import travel_destinations
from webapp.game.world.maps import Map, Node, connected, place
from webapp.studio.softlocks import item_moves
from webapp.studio.softlocks.facts import Facts, States, gain
from webapp.studio.softlocks.scene_moves import SceneAtPlace
from webapp.studio.softlocks.script_logic import ConditionSets, ask, carry_out, evaluate, give
from webapp.studio.softlocks.story_graph import START, MoveOrigin, Point, StoryGraph


def story_graph_of(content: Content, facts: Facts) -> StoryGraph:
    story = _filled(StoryGraph(content, facts))
    return story if story.has_enough_digits else _filled(StoryGraph(content, facts, story.turnover))


def _filled(story: StoryGraph) -> StoryGraph:
    content, facts, game = story.content, story.facts, story.content.game
    spot = HeroAtNode(story, game.world, content.maps[game.world].entry)
    worn = {slot: item for item in game.hero.gear if (slot := content.items[item].slot)}
    opening = SceneAtPlace(story, spot.place, game.opening, spot.rest(), spot.rest(), spot.sent_to).at()
    origin = MoveOrigin(spot.place, "game.json", ("opening",))
    dressed = story.move(START, origin, changes=gain("worn", *worn.values()))
    spot.land(give(story, dressed, origin, dict.fromkeys(game.hero.gear, 1)), origin, facts.always, opening)
    story.home = spot.stand()
    story.expand()
    return story


def _is_open(node: Node) -> bool:
    return node.passable and not node.auto and node.is_ordinary


@dataclass(frozen=True)
class HeroAtNode:
    """Builds the points and moves of a hero who stands on one node."""

    story: StoryGraph
    map_id: str
    node_id: str
    home: str | None = None  # where the World Map button leads
    back: str | None = None  # the only way off, while the node bars the road

    @property
    def map(self) -> Map:
        return self.story.content.maps[self.map_id]

    @property
    def node(self) -> Node:
        return self.map.nodes[self.node_id]

    @property
    def place(self) -> str:
        return place(self.map_id, self.node_id)

    @cached_property
    def origin(self) -> MoveOrigin:
        return MoveOrigin(self.place, f"maps/{self.map_id}.json", ("nodes", self.node_id))

    @property
    def done(self) -> States:
        return self.story.facts.holds("done", self.place)

    def beside(self, node_id: str) -> "HeroAtNode":
        return HeroAtNode(self.story, self.map_id, node_id, self.home)

    def land(self, point: Point, origin: MoveOrigin, guard: States, to: Point) -> None:
        self.story.landings.setdefault(self.place, set()).add(to)
        self.story.move(point, origin, guard, gain("visited", self.place), to)

    def stand(self) -> Point:
        return self.story.point((self, "stand"), self._stand)

    def rest(self) -> Point:
        """The point that opens any secrets that are due, and then leads to `stand`."""
        return self.story.point((self, "rest"), self._open_secrets) if self._unstable_secrets() else self.stand()

    def _opens(self) -> ConditionSets:
        return ask(self.story, self.node.opens, self.origin.within("opens"))

    def _is_stable(self) -> bool:
        """Whether this secret's condition holds for ever once it holds, so that its opening needs no fact."""
        opens, facts = evaluate(self.story, self.node.opens).yes, self.story.facts
        slips = any(fact in self.story.losable or fact.kind == "worn" for fact in facts.tested(opens))
        return not slips and not facts.negated(opens)

    def _unstable_secrets(self) -> list["HeroAtNode"]:
        if self.map_id not in self.story.unstable_secrets:
            secrets = (self.beside(node_id) for node_id, node in self.map.nodes.items() if node.kind == "secret")
            self.story.unstable_secrets[self.map_id] = [secret.node_id for secret in secrets if not secret._is_stable()]
        return [self.beside(node_id) for node_id in self.story.unstable_secrets[self.map_id]]

    def _open_secrets(self, point: Point) -> None:
        for secret in self._unstable_secrets():
            opens = secret._opens()
            after = self.story.move(point, secret.origin, opens.yes, gain("opened", secret.place))
            point = self.story.move(point, secret.origin, opens.no, to=after)
        self.story.move(point, self.origin, to=self.stand())

    def _present(self) -> ConditionSets:
        return ask(self.story, self.node.when, self.origin.within("if"))

    def _shown(self) -> States:
        facts = self.story.facts
        if self.node.kind != "secret":
            return facts.always
        opened = self._opens().yes if self._is_stable() else facts.holds("opened", self.place)
        return opened | facts.holds("visited", self.place) if self.node_id in self._ways_in() else opened

    def _ways_in(self) -> set[str]:
        """The nodes of this map that a hero can be put on without ever having walked there."""
        doors = (node for area in self.story.content.maps.values() for node in area.nodes.values())
        sent = (node for map_id, node in travel_destinations(self.story.content) if map_id == self.map_id)
        return {self.map.entry, *sent, *(door.arrive for door in doors if door.arrive and door.to == self.map_id)}

    def _was_passed(self, came_from: str) -> bool:
        """Whether this node bars the only way to that one, and so must be done."""
        if self.node.passable or self.node_id in (ways_in := self._ways_in()):
            return False
        return not any(
            came_from in connected(self.map.nodes, way, lambda node: node is not self.node) for way in ways_in
        )

    def _unlocked(self) -> ConditionSets:
        if self.node.lock is None:
            return ConditionSets(self.story.facts.always, self.story.facts.never)
        until = ask(self.story, self.node.lock.until, self.origin.within("lock"))
        return ConditionSets(self.done | until.yes, ~self.done & until.no)

    def _stand(self, point: Point) -> None:
        story, node, world = self.story, self.node, self.story.content.game.world
        for link in [self.back] if self.back else node.links:
            there = self.beside(link)
            there.land(point, there.origin, there._shown() & there._present().yes, there._arrival(self.node_id))
        if node.holds_something:
            undone = story.facts.always if node.repeats else ~self.done
            story.move(point, self.origin, undone & self._unlocked().yes & self._present().yes, to=self._visit())
        if self.home:
            story.move(point, self.origin.called("press World Map"), to=HeroAtNode(story, world, self.home).rest())
        item_moves.open_bag(story, point, self.origin, self.rest())
        if node.has_random_encounters and self._hosts_random_encounters():
            self._meet_random_encounters(point)

    def _arrival(self, came_from: str) -> Point:
        if (self.node.auto or not self.node.passable) and not self._was_passed(came_from):
            spot = replace(self, back=None if self.node.passable else came_from)
            return self.story.point((spot, "arrive"), spot._arrive)
        watching = (self.story.facts.tested(secret._opens().yes) for secret in self._unstable_secrets())
        return self.rest() if any(("visited", self.place) in tested for tested in watching) else self.stand()

    def _arrive(self, point: Point) -> None:
        story, unlocked = self.story, self._unlocked()
        if self.node.when.parts:  # a door can put the hero where a node has gone
            story.move(point, self.origin, self._present().no, to=self.rest())
            point = story.move(point, self.origin, self._present().yes)
        story.move(point, self.origin, self.done, to=self.beside(self.node_id).rest())
        story.move(point, self.origin, unlocked.no, to=self._given_up())
        story.move(point, self.origin, ~self.done & unlocked.yes, to=self._visit() if self.node.auto else self.rest())

    def _given_up(self) -> Point:
        return self.beside(self.back or self.node_id).rest()

    def _visit(self) -> Point:
        return self.story.point((self, "visit"), self._work_through)

    def _work_through(self, point: Point) -> None:
        """Adds a visit: the chest or scene, and then the rest."""
        story, node, origin, left = self.story, self.node, self.origin, self._given_up()
        if node.kind == "treasure":
            story.move(point, origin, to=left)
            point = self._fight(point, origin.within("mimic"), node.mimic, left) if node.mimic else point
        elif node.scene:
            finished = story.fresh()
            scene = SceneAtPlace(story, self.place, node.scene, finished, left, self._finished_for)
            story.move(point, origin, to=scene.at())
            point = finished
        self._finish(point)

    def _finished_for(self, destination: str) -> Point:
        return self.story.point((self, "finish", destination), lambda point: self._finish(point, destination))

    def _finish(self, point: Point, destination: str | None = None) -> None:
        """Adds the rest of a visit: each fight that is not yet won, the gift, and the way on."""
        story, node, origin, left = self.story, self.node, self.origin, self._given_up()
        for index, enemy in enumerate(node.fights):
            key = f"{self.place}#{index}"
            won = story.facts.holds("spent", key)
            clear = self._fight(story.move(point, origin, ~won), origin.within("fights", index), enemy, left)
            point = story.move(point, origin, won, to=story.move(clear, origin, changes=gain("spent", key)))

        first = story.move(point, origin, ~self.done, gain("done", self.place))
        paid = carry_out(story, first, origin.within("gives"), node.gives)
        point = story.move(point, origin, self.done, to=story.move(paid, origin))
        if destination:
            story.move(point, origin, to=self.sent_to(destination))
        elif node.to:
            self._cross(point, node.to)
        else:
            story.move(point, origin, to=self.beside(self.node_id).rest())

    def sent_to(self, destination: str) -> Point:
        """The point from which a scene's `travel` step puts the hero on that place."""
        origin, always = self.origin.called(f"travel to {destination!r}"), self.story.facts.always
        return self.story.point(
            (self, "travel", destination), lambda point: self._put_on(point, origin, always, *destination.split("/"))
        )

    def _put_on(self, point: Point, origin: MoveOrigin, guard: States, map_id: str, node_id: str) -> None:
        home = None if map_id == self.story.content.game.world else self.home or self.node_id
        there = HeroAtNode(self.story, map_id, node_id, home)
        starts = there.node.auto and not there.node.to
        there.land(point, origin, guard, self.story.point((there, "arrive"), there._arrive) if starts else there.rest())

    def _fight(self, point: Point, origin: MoveOrigin, enemy: str, left: Point) -> Point:
        def play(scene: str, finished: Point) -> Point:
            return SceneAtPlace(self.story, self.place, scene, finished, left, self.sent_to, in_fight=True).at()

        return item_moves.fight(self.story, point, origin, enemy, left, play)

    def _cross(self, point: Point, map_id: str) -> None:
        """Adds the move to another map. An exit comes out at the first visited way back, or the usual node."""
        story, area = self.story, self.story.content.maps[map_id]
        home, to_world = self.home or self.node_id, map_id == story.content.game.world
        usual, ways_back = self.node.arrive or area.entry, []
        if self.node.kind == "exit" and not self.node.arrive:
            usual = home if to_world else usual
            ways_back = sorted(node_id for node_id, node in area.nodes.items() if node.to == self.map_id)
        if to_world and usual in ways_back:
            ways_back = []

        otherwise = story.facts.always
        for node_id in [*ways_back, None]:
            known = story.facts.holds("visited", place(map_id, node_id)) if node_id else story.facts.always
            origin = self.origin.within("to").called(f"go to {map_id!r}")
            self._put_on(point, origin, otherwise & known, map_id, node_id or usual)
            otherwise &= ~known

    def _hosts_random_encounters(self) -> bool:
        """Whether random encounters are modelled here. One node stands for all freely reached from it."""
        if self.map.random is None or self.map.random.rate == 0:
            return False
        nodes = self.map.nodes
        return self.node_id == min(
            n for n in connected(nodes, self.node_id, _is_open) if nodes[n].has_random_encounters
        )

    def _meet_random_encounters(self, point: Point) -> None:
        story, encounters, boss = self.story, self.map.random, self.map.boss
        assert encounters
        origin = self.origin._replace(where=("random",))
        silenced = boss and story.content.game.tuning.calm_rate == 0
        about = ~story.facts.holds("defeated", boss or "") if silenced else story.facts.always
        about &= self._present().yes
        for enemy in encounters.enemies:
            clear = self._fight(story.move(point, origin, about), origin, enemy, self.rest())
            story.move(clear, origin, to=self.rest())
        for scene in encounters.scenes if encounters.scene_share or not encounters.enemies else ():
            begun = SceneAtPlace(story, self.place, scene, self.rest(), self.rest(), self.sent_to).at()
            unmet = about & ~story.facts.holds("spent", scene)
            story.move(point, origin.called(f"meet {scene!r} on the road"), unmet, gain("spent", scene), begun)
