"""The Jump tab."""

from flask import Blueprint

from webapp.web.studio.tab import Studio, Tab


def add_routes(routes: Blueprint, studio: Studio) -> None:
    pass


TAB = Tab("jump", "Jump", "boot", add_routes)
