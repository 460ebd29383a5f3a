from typing import Any

from rest_framework import serializers

from config.base.api import fields


class PreferencesSerializer(serializers.Serializer[Any]):
    """The settings that the player has chosen. The page has a default for each of the others."""

    autoplay = fields.Boolean(required=False)
    select_and_place = fields.Boolean(required=False)
    auto_complete = fields.Boolean(required=False)
    winnable = fields.Boolean(required=False)
    live_verdict = fields.Boolean(required=False)
    show_odds = fields.Boolean(required=False)
    show_fits = fields.Boolean(required=False)
    theme = fields.Choice(["system", "light", "dark"], required=False)
    felt = fields.Choice(["green", "blue", "wine", "slate"], required=False)
    back = fields.Choice(["aurora", "pines", "lattice"], required=False)
    four_colours = fields.Boolean(required=False)
    left_handed = fields.Boolean(required=False)
    animation = fields.Choice(["off", "fast", "normal", "slow"], required=False)
    sound = fields.Boolean(required=False)
    hide_clock = fields.Boolean(required=False)
    auto_break = fields.Boolean(required=False)
    seen_intro = fields.Boolean(required=False)
