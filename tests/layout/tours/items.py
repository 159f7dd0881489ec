"""Shops, the smith, the kettle and the bag."""

from tests.layout import moments
from tests.layout.tours.common import dialog, turn_to


def shops(visit):
    visit.resume(moments.overlay("shop"), dialog("shop"))
    visit.press(".tile", ".deeds")
    yield "shop"
    turn_to(visit, "sell")
    visit.press(".tile:has(.purse)", ".deeds")
    yield "selling"
    visit.resume(moments.overlay("smith"), dialog("smith"))
    yield "smith"
    turn_to(visit, "infuse")
    yield "infusing"
    visit.resume(moments.overlay("kettle"), dialog("kettle"))
    yield "kettle"
    turn_to(visit, "library")
    yield "spell library"


def bag(visit):
    visit.resume(moments.fullest(lambda view: view.map and not view.overlay, lambda view: len(view.map.goal)), ".bag")
    yield "map with the longest goal"
    visit.resume(moments.late_map())
    visit.press(".tool.bag", dialog("bag"))
    visit.press(".tile", ".card")
    yield "bag"
    for tab in "journal", "bestiary":
        turn_to(visit, tab)
        yield tab
