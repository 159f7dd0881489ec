"""The theme in game.json."""

from marshmallow import fields

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import Flag, IdReference, Keyword, Record, colour
from webapp.game.theme import Bubbles, Buttons, Corners, Theme


class ColoursSchema(Record):
    outline = doc(colour(), "Borders, shadows, and the dark behind the hearts and coins.")
    light = doc(colour(), "Lettering on that dark, on banners and on big buttons.")
    panel = doc(colour(), "Dialogs and plain buttons.")
    card = doc(colour(), "What lies on a panel, and the letter. By default, a paler panel.")
    text = doc(colour(), "Words on panels and cards. By default, outline or light, whichever is clearer.")
    accent = doc(colour(), "The main button, titles and [gold] words.")
    banner = doc(colour(), "The headings and trim of dialogs. By default, each stage gives its own.")
    confirm = doc(colour(), "Buttons that say yes, gains and [green] words.")
    sword = doc(colour(), "Sword, health bars, buttons that close or destroy, and [red] words.")
    shield = doc(colour(), "Shield, and [blue] words.")
    sorcery = doc(colour(), "Sorcery, and [purple] words.")


class BubblesSchema(Record):
    builds = Bubbles
    fill = doc(colour(), "Their colour. By default, the card's.")
    text_colour = doc(colour(data_key="text"), "The colour of their words. By default, one that is clear on the fill.")
    corners = doc(Keyword("corners", Corners), "Replaces the theme's corners.")


class ButtonsSchema(Record):
    builds = Buttons
    corners = doc(Keyword("corners", Corners), "Replaces the theme's corners.")
    gloss = doc(Flag(), "Whether they shine.")


class ThemeSchema(Record):
    builds = Theme
    colours = doc(fields.Nested(ColoursSchema), "The main colours. Shades and tints are mixed from them.")
    font = doc(IdReference("font"), "The typeface of every screen, in fonts.")
    corners = doc(Keyword("corners", Corners), "The shape of panels. Wobbly ones also hang askew.")
    bubbles = doc(fields.Nested(BubblesSchema), "How speech and narration look.")
    buttons = doc(fields.Nested(ButtonsSchema), "How buttons look.")
