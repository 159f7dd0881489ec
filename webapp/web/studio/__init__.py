"""The designer's studio, at /studio. This is the one list of its tabs."""

from webapp.web.studio import balance, check, editor, gallery, inspector, jump, notes, reports, scenes, testers, uses

TABS = [
    jump.TAB,
    inspector.TAB,
    editor.TAB,
    scenes.TAB,
    balance.TAB,
    gallery.TAB,
    uses.TAB,
    check.TAB,
    testers.TAB,
    reports.TAB,
    notes.TAB,
]
