"""What the tests of the command service and of the socket both play."""

from functools import cache

from msgspec import to_builtins

from tests.support.folders import sample, write
from tests.support.shipped import shipped, story
from tests.support.worlds import enemy
from webapp.studio.bot import Bot

SIGN = {"type": "sign", "name": "Zoë"}
PICK = {"type": "pick", "attack": "sword"}
IDLE = ("face", "idle")


def write_skirmish(folder, opening=({"letter": ["Come."], "greeting": "Dear {hero},"}, {"fight": "dummy"})):
    """A letter, then a fight that takes hundreds of rounds."""
    dummy = enemy(health=99, power={"sword": 0, "shield": 0, "sorcery": 0}, tells=50)
    dummy["mitigation"] = {"sword": 9, "shield": 9, "sorcery": 9}
    scene = {"stage": "field", "steps": [{"set": "begun"}, *opening]}
    return write(folder, sample() | {"enemies/dummy.json": dummy, "scenes/opening.json": scene})


@cache
def story_commands():
    """What the bot sent to get from each state of `story()` to the next."""
    bot = Bot(shipped(), "reader", 1)
    return [to_builtins(bot.next_command(state)) for state in story()[:-1]]


def patched(target, patch):
    """RFC 7386, as the browser does it."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = patched(result.get(key), value)
    return result


def meaning(view):
    """To the browser, absent is the same as null, and as an idle face, which msgspec omits only at times."""
    if not isinstance(view, dict):
        return view
    return {key: meaning(value) for key, value in view.items() if value is not None and (key, value) != IDLE}
