"""Makes the fixtures beside it by playing release 8834f85. It imports that release's code; see README.md."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from itsdangerous import URLSafeTimedSerializer
from msgspec import to_builtins
from webapp.catalog.shelf import Shelf
from webapp.store.saves import Seat

from tests.support.server import SSS, Server
from tests.support.shipped import shipped
from tests.web.visitor import Visitor
from webapp.studio.bot import Bot

HERE = Path(__file__).parent
GAME = Path("/tmp/my-game")


def sss(*arguments):
    return subprocess.run([*SSS, *map(str, arguments)], check=True, capture_output=True, text=True).stdout.strip()


@contextmanager
def serving(name, *flags):
    with TemporaryDirectory() as folder:
        with Server(Path(folder), "--command-rate", 0, *flags) as server:
            yield server
            server.process.terminate()
            server.process.wait()
        assert not Path(folder, "saves.db-wal").exists()
        shutil.copyfile(Path(folder, "saves.db"), HERE / name)


class Player(Visitor):
    def __init__(self, server, name):
        super().__init__(server.port)
        self.server, self.name = server, name
        self.get().raise_for_status()

    def post(self, path, headers=None, **body):
        response = self.http.post(self.server.url + path[1:], json=body, headers=headers)
        assert response.ok, response.text
        return response.json()

    def seat(self, link=None):
        [cookie] = self.http.cookies.values()
        player = URLSafeTimedSerializer("").loads_unsafe(cookie)[1]["player"]
        return Seat.copy(player, link) if link else Seat.own(player)

    def play(self, content, until, seed=1):
        tab, bot = self.open_tab(), Bot(content, "reader", seed)
        if not tab.greeting["version"]:
            tab.send(0, {"type": "continue"})
            tab.send(0, {"type": "sign", "name": self.name})
        while not until((save := self.server.saves.load(self.seat())).state):
            command = to_builtins(bot.next_command(save.state))
            command.pop("date", None)
            command |= {"name": self.name} if command["type"] == "sign" else {}
            assert (answer := tab.send(save.version, command))["type"] == "update", answer
        return tab

    def record(self):
        """The cookie, and what it was shown."""
        shown = self.open_tab().greeting
        return {"cookies": dict(self.http.cookies), "version": shown["version"], "view": shown["view"]}


def status(tab, wanted):
    while not wanted(heard := tab.hear("duel")):
        pass
    return heard


def duel(winner, loser):
    offer = [tab.ask("duel", {"type": "search", "on": True}) for tab in (winner, loser)][1]["offer"]["id"]
    for tab in winner, loser:
        tab.ask("duel", {"type": "reply", "offer": offer, "accept": True})
    for number in range(1, 20):
        for tab, attack in (loser, "sorcery"), (winner, "sword"):
            heard = tab.ask("duel", {"type": "pick", "duel": offer, "round": number, "attack": attack})
        if result := heard["duel"].get("result"):
            for tab in winner, loser:
                tab.ask("duel", {"type": "dismiss"})
                tab.ask("duel", {"type": "search", "on": False})
            return result
    raise AssertionError("the duel did not end")


def in_a_fight(state):
    return state.fight and state.fight.round > 1 and not state.fight.ending


def shipped_game():
    with serving("saves.db") as server:
        ann, bob, phone, cat, dan = (Player(server, name) for name in ("Ann", "Bob", "Phone", "Cat", "Dan"))
        tabs = [
            player.play(shipped(), lambda state: "world/boss" in state.done and not state.stack, seed)
            for seed, player in enumerate([ann, bob])
        ]
        made = {"duel": duel(*tabs)}
        fight = next(replay for replay in ann.get("/replays").json() if replay["id"] not in made["duel"]["replay"])
        made["replay"] = ann.post("/replays", replay=fight["id"])["path"]
        ann.post("/replays", replay=made["duel"]["replay"].split("/")[-1])
        made["share"] = ann.post("/share")["path"]
        (HERE / "save.json").write_text(ann.post("/your-game/download")["file"])
        made["private_key"] = ann.post("/your-game/key")["code"]
        phone.post("/your-game/unlock", code=made["private_key"], sure=True)

        cat.play(shipped(), in_a_fight)
        cat.post("/your-game/load", file=(HERE / "save.json").read_text(), sure=True)

        made["designer_key"] = sss("key", "--database", server.database)
        designer = {"Authorization": f"Bearer {made['designer_key']}"}
        url = Player(server, "").post("/studio/api/testers", designer, label="first try", jump={"level": 3})["url"]
        made["start"] = "/play/" + (link := url.split("/")[-1])
        dan.play(shipped(), in_a_fight)
        dan.post("/nickname", link=link, nickname="Dan the tester")
        dan.post("/notes", link=link, words="The bridge is too quiet.", mood=4, width=390, height=844, commands=[])
        players = {"ann": ann, "bob": bob, "phone": phone, "cat": cat, "dan": dan}
        return made | {name: player.record() for name, player in players.items()}


def own_game():
    sss("new", GAME)
    shutil.make_archive(str(HERE / "my-game"), "zip", GAME)
    with serving("my-game.db", "--content", GAME) as server:
        eve = Player(server, "Eve")
        eve.play(Shelf(GAME).catalog.content, in_a_fight)
        slime = GAME / "enemies/slime.json"
        slime.write_text(json.dumps(json.loads(slime.read_text()) | {"name": "Published Slime"}))
        sss("publish", GAME, "--database", server.database, "-m", "A new name for the slime")
        while "Serving publication" not in server.log.read_text():
            eve.get()
        made = {"folder": str(GAME), "eve": eve.record()}
    shutil.rmtree(GAME)
    return made


if __name__ == "__main__":
    if GAME.exists():
        sys.exit(f"{GAME} is in the way")
    (HERE / "made.json").write_text(json.dumps(shipped_game() | own_game(), separators=(",", ":")) + "\n")
