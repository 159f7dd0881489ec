"""A whole game, as loaded from a content folder."""

from bisect import bisect_right
from operator import attrgetter
from typing import Literal

from msgspec import Struct, field

from webapp.game.combat.attacks import Attack, ByAttack, Element, Matchup
from webapp.game.combat.enemies import Character, Enemy
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS, ElementDefinition, Rulebook, Status
from webapp.game.combat.tricks import Trick
from webapp.game.duels.config import DuelConfig
from webapp.game.items.definitions import Item, Perk, Shop
from webapp.game.riddle.config import RiddleConfig
from webapp.game.rosettes.definitions import Rosette
from webapp.game.story.quests import Quest
from webapp.game.story.script import ALWAYS, Condition, Curtain, Scene
from webapp.game.story.speech import PLAIN_VOICE, Line, Voice
from webapp.game.tavern.config import TableConfig, TavernConfig
from webapp.game.theme import Theme
from webapp.game.vocabulary import DifficultyLevel, Season, Slot
from webapp.game.wilds.config import Kit, Relic, Wilds
from webapp.game.world.maps import Map

ChestRemark = Literal["found", "joke", "safe", "unmasked"]
_XP = attrgetter("xp")
Aliases = dict[str, dict[str, str]]  # for each kind of id, what the old ones are called now


class Level(Struct, frozen=True):
    xp: int  # in all, to reach it
    health: int
    power: int
    perks: tuple[str, ...] = ()  # to choose one of


class Goal(Struct, frozen=True):
    text: str
    until: Condition | None = None
    bag: bool = False  # the bag button pulses
    at: tuple[str, ...] = ()  # the places that the map points to


class NewHero(Struct, frozen=True):
    name: str
    art: str
    gear: tuple[str, ...]
    palettes: dict[str, tuple[str, ...]] = {}
    bare: dict[Slot, str] = {}  # the icon of an empty slot
    voice: Voice = PLAIN_VOICE


class Chests(Struct, frozen=True):
    actor: str
    sound: str
    remarks: dict[ChestRemark, tuple[Line, ...]]


class Tuning(Struct, frozen=True):
    penalty: int  # coins, for losing or leaving a mandatory fight
    quiet_landings: int
    calm_rate: int  # percentage of a map's rate, once its boss is beaten
    resale: int  # percentage of the price
    pity_tells: int  # percentage points for each loss to a boss
    most_tells: int
    quirk_sightings: int
    habit_memory: int  # percentage of a habit that is kept each round
    habit_streak: int
    elements: dict[Matchup, int]  # percentage of power


class Difficulty(Struct, frozen=True):
    damage: int = 100  # percentage of each enemy's blow
    tells: int = 0  # percentage points more
    hard: bool = False  # enemies have their phases for Hard


NORMAL = Difficulty()


class FightConfig(Struct, frozen=True):
    evidence: Condition | None = None  # while it holds, fights show past picks, real damage and feints
    nerve: Condition = ALWAYS  # while it holds, the hero has tricks
    tricks: tuple[Trick, ...] = ()
    difficulties: dict[DifficultyLevel, Difficulty] = {}  # besides Normal


class Game(Struct, frozen=True):
    """game.json"""

    world: str
    opening: str
    ending: str  # the flag that means the story is finished
    hero: NewHero
    levels: tuple[Level, ...]
    goals: tuple[Goal, ...]
    tuning: Tuning
    chests: Chests
    seasons: tuple[Season, ...]  # one for each month
    sounds: ByAttack[str]
    language: str = "en"  # that the folder is written in
    fights: FightConfig = FightConfig()
    identity: dict[str, str] = {}  # its title, description and credits, by their keys in the interface's text
    theme: Theme = Theme()
    title_screen: Curtain | None = None
    elements: dict[Element, ElementDefinition] = field(default_factory=USUAL_ELEMENTS.copy)
    statuses: dict[str, Status] = {}

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.tuning.elements, self.elements, self.statuses)

    def level_at(self, xp: int) -> int:
        return bisect_right(self.levels, xp, key=_XP)

    def level(self, number: int) -> Level:
        return self.levels[min(number, len(self.levels)) - 1]


class Content(Struct, frozen=True, dict=True, weakref=True):  # both for content_cache.py
    hash: str
    game: Game
    characters: dict[str, Character]
    enemies: dict[str, Enemy]
    items: dict[str, Item]
    maps: dict[str, Map]
    scenes: dict[str, Scene]
    shops: dict[str, Shop]
    prop_conditions: dict[str, dict[int, Condition]] = {}  # by map, and by index in its scenery's props
    aliases: Aliases = {}
    duels: DuelConfig = DuelConfig()
    has_duels: bool = True
    quests: dict[str, Quest] = {}
    wilds: Wilds | None = None
    perks: dict[str, Perk] = {}
    riddle: RiddleConfig | None = None
    kits: dict[str, Kit] = {}
    relics: dict[str, Relic] = {}
    rosettes: dict[str, Rosette] = {}
    tavern: TavernConfig | None = None
    tables: dict[str, TableConfig] = {}  # the tavern's games

    def actor(self, actor_id: str) -> Character | Enemy | None:
        return self.characters.get(actor_id) or self.enemies.get(actor_id)

    def sound_of(self, item: Item | None, attack: Attack) -> str:
        return (item.sound if item else None) or self.game.sounds[attack]
