"""Every screen that players see. Each tour drives a `Visit`, and yields a name whenever a new screen is up."""

from tests.layout.tours import duels, fights, items, menus, riddle, story, tavern, wilds

TOURS = (
    story.story,
    fights.fights,
    fights.rewards,
    items.shops,
    items.bag,
    menus.menu,
    menus.sharing,
    duels.duels,
    riddle.riddle,
    wilds.wilds,
    tavern.tavern,
    tavern.ambition,
    tavern.puff,
    tavern.flank,
    tavern.meridian,
)
