"""The designer's studio, at /studio. This is the one list of its tabs."""

from webapp.web.studio import jump

TABS = [
    jump.TAB,
]
