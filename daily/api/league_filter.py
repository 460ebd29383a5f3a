"""The query of a ranking that can be narrowed to a league."""

from typing import Any

from rest_framework import serializers

from accounts.models import Player
from config.base.api.paging import PageQuerySerializer
from config.base.errors import Refusal
from daily.leagues.membership import own_league
from daily.models import League


class RankingQuerySerializer(PageQuerySerializer):
    league = serializers.UUIDField(required=False, help_text="One of the caller's leagues.")


def chosen_league(query: dict[str, Any], visitor: Player | None) -> League | None:
    if "league" not in query:
        return None
    if visitor is None or visitor.user_id is None:
        raise Refusal("not_authenticated", "Log in to see a league.", 401)
    return own_league(visitor, query["league"])
