"""The closed sets of words that Ambition's content, rules and messages share."""

from typing import Literal

Card = Literal["quandary", "help", "hurt"]
Way = Literal["good", "me"]  # for the Greater Good, or All For Me

Offer = Literal["share", "claim", "swap", "plea", "truce", "plot"]
Remark = Literal["sorry", "praise", "warn"]
Phrase = Literal[Offer, Remark]
Reply = Literal["yes", "no", "no-card", "no-trust", "no-need"]

# To play a Help, to play a Hurt, to play no Hurt, to grab no Quandary, to play no Quandary.
Duty = Literal["help", "hurt", "spare", "share", "yield"]

# What one player can remember of another. To be crossed is to have a Quandary spoilt by their grabbing one.
Deed = Literal["helped", "hurt", "crossed", "kept", "betrayed", "yielded", "asked", Remark]

WRONGS: frozenset[Deed] = frozenset(("hurt", "crossed", "betrayed"))
