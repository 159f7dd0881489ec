"""The arrow keys can take every road. The client's own code runs in Node, with no browser."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.shipped import shipped
from webapp.game.wilds.road_layout import road_layout_of

STATIC = Path(__file__).parents[2] / "static"
STRAIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONAL = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
TRY_EACH_WAY = """
import { readFileSync } from "node:fs";
import { neighbourToward } from "./src/map/arrow-keys";
const [ways, forks] = JSON.parse(readFileSync(0, "utf8"));
const ends = forks.map(([from, roads]) => ways.map((way) => neighbourToward(way, from, Object.entries(roads))));
console.log(JSON.stringify(ends));
"""
RUN = """eval(require("esbuild").buildSync({
  stdin: { contents: process.argv[1], resolveDir: "." }, bundle: true, platform: "node", write: false,
}).outputFiles[0].text)"""


def roads_missed(forks, ways):
    """The roads that none of these ways takes. A fork is a node's spot and the spots of its neighbours."""
    node = shutil.which("node") or Path(sys.executable).with_name("node")
    asked = json.dumps([ways, list(forks.values())])
    answers = json.loads(subprocess.check_output([node, "-e", RUN, TRY_EACH_WAY], cwd=STATIC, input=asked, text=True))
    return [
        (name, end)
        for (name, (_, roads)), taken in zip(forks.items(), answers, strict=True)
        for end in roads
        if end not in taken
    ]


def test_one_arrow_or_two_take_every_road_of_the_story():
    forks = {
        f"{map_id}/{node_id}": (node.at, {link: area.nodes[link].at for link in node.links})
        for map_id, area in shipped().maps.items()
        for node_id, node in area.nodes.items()
    }
    assert len(forks) > 100
    assert roads_missed(forks, STRAIGHT + DIAGONAL) == []


def test_one_arrow_takes_every_road_onward_in_the_wilds():
    forks = {
        f"{key}/{name}": (spot, {end: trails.spots[end] for end in trails.onward(name)})
        for key, trails in enumerate(map(road_layout_of, range(1000)))
        for name, spot in trails.spots.items()
    }
    assert roads_missed(forks, STRAIGHT) == []
