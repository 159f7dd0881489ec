"""The designer's studio, at /studio. This is the one list of its tabs."""

from webapp.web.studio import balance, check, gallery, jump, scenes, uses

TABS = [
    jump.TAB,
    scenes.TAB,
    balance.TAB,
    gallery.TAB,
    uses.TAB,
    check.TAB,
]
