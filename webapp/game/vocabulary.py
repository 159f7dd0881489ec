"""The small closed vocabularies that content, rules and browser share."""

from typing import Literal

Slot = Literal["sword", "shield", "sorcery", "armour", "charm", "snack", "hat", "outfit"]
Grip = Literal[Slot, "pack", "prop"]
NodeKind = Literal["path", "exit", "encounter", "event", "location", "settlement", "treasure", "secret"]
Role = Literal["fight", "elite", "campfire", "pedlar", "event", "chest", "guardian", "boss"]  # of a node in the Wilds
RunEnding = Literal["won", "lost", "gave-up"]
DailyState = Literal["open", "tried", "unranked"]
Season = Literal["winter", "spring", "summer", "autumn"]
Direction = Literal["left", "right", "up", "down"]
Wing = Literal["left", "right"]
FadeColour = Literal["dark", "white"]
Gait = Literal["walk", "run", "glide"]
Gesture = Literal[
    "bow", "cheer", "fall", "hop", "laugh", "nod", "pocket", "point", "rise", "shake", "shiver", "show",
    "shrug", "stomp", "wave", "flinch", "sword", "shield", "sorcery",
]  # fmt: skip
Swing = Literal["thrust", "chop", "slap", "throw"]
Style = Literal["gold", "red", "blue", "purple", "green", "big", "small", "shout", "fear", "italic"]
Timbre = Literal["round", "reedy", "gruff", "squeaky"]
Habit = Literal["sword", "shield", "sorcery", "repeats", "switches", "cycles", "none"]
ShortHabit = Literal["repeats", "alternates", "cycles"]  # seen in the hero's last three picks
DifficultyLevel = Literal["story", "normal", "hard"]
Ending = Literal["won", "lost", "ran", "escaped"]
Reason = Literal[
    "malformed", "oversized", "stale", "unreadable", "trouble", "not-now", "no-way", "not-yours", "too-low",
    "too-dear", "not-for-sale", "bad-name", "barred", "too-often", "crowded", "no-link", "games-full",
    "no-table", "table-full", "table-begun", "table-unreadable", "too-many-tables",
]  # fmt: skip
