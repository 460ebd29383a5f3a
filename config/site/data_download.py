"""Everything the site holds about the caller, as one file."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from accounts.access import MemberView
from accounts.models import Player, User
from config.base.rate_limits import RateLimit
from config.site.reports.models import Report
from daily.profiles.api import player_data
from daily.reminders.api import reminder_data
from daily.zones import ZONE_FIELDS
from games.play.api import player_games, seen_deals
from games.puzzles.api import exported_answers, exported_blunders, exported_rating
from games.races.snapshots import exported_races

DOWNLOADS = RateLimit("downloads", 5)


class PersonalDataSerializer(serializers.Serializer[Any]):
    account = serializers.DictField()
    games = serializers.ListField(child=serializers.DictField())
    daily = serializers.DictField()
    reminders = serializers.DictField()
    reports = serializers.ListField(child=serializers.DictField())
    races = serializers.ListField(child=serializers.DictField())
    puzzle_rating = serializers.DictField(allow_null=True)
    puzzle_answers = serializers.ListField(child=serializers.DictField())
    own_puzzles = serializers.ListField(
        child=serializers.DictField(), help_text="The puzzles made from the caller's blunders."
    )
    seen_deals = serializers.ListField(
        child=serializers.DictField(),
        help_text="The deals that the caller saw as staff, or in a replay of a race.",
    )


class PersonalDataView(MemberView):
    @extend_schema(responses=PersonalDataSerializer)
    def get(self, request: Request) -> StreamingHttpResponse:
        """The caller's account, games, daily results and leagues."""
        DOWNLOADS.spend(self.player.pk)
        # Not the reports about the caller, which would give away who made them.
        reports = Report.objects.filter(reporter=self.player).order_by("pk")
        facts = {
            "account": _account(self.player),
            "daily": player_data(self.player),
            "reminders": reminder_data(self.player),
            "puzzle_rating": exported_rating(self.player),
            "reports": list(reports.values("kind", "about", "note", "created_at")),
        }
        lists = {
            "games": player_games(self.player),
            "seen_deals": seen_deals(self.player),
            "races": exported_races(self.player),
            "puzzle_answers": exported_answers(self.player),
            "own_puzzles": exported_blunders(self.player),
        }
        return StreamingHttpResponse(
            _json_in_parts(facts, lists),
            content_type="application/json",
            headers={"Content-Disposition": 'attachment; filename="yukon-data.json"'},
        )


def _account(player: Player) -> dict[str, Any]:
    user = User.objects.filter(player=player).first()
    if user is None:
        raise Player.DoesNotExist
    passkeys = Authenticator.objects.filter(user=user)
    providers = SocialAccount.objects.filter(user=user)
    return {
        **{key: getattr(user, key) for key in ("username", "email", "date_joined", "last_login")},
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "former_names": list(user.former_names.values("username", "until")),
        "has_password": user.has_usable_password(),
        "passkeys": list(passkeys.values("data", "created_at", "last_used_at")),
        "providers": list(
            providers.values("provider", "uid", "extra_data", "date_joined", "last_login")
        ),
        **{key: getattr(player, key) for key in ZONE_FIELDS},
        "language": player.language,
        "listed": player.listed,
        "preferences": player.preferences,
    }


def _json_in_parts(facts: dict[str, Any], lists: dict[str, Iterator[list[Any]]]) -> Iterator[str]:
    """One JSON object. The lists have no limit, so each is written a batch at a time."""
    yield _json(facts).removesuffix("}")
    for name, batches in lists.items():
        yield f',"{name}":['
        for number, batch in enumerate(batches):
            yield ("," if number else "") + _json(batch)[1:-1]
        yield "]"
    yield "}"


def _json(value: object) -> str:
    return json.dumps(value, cls=JSONEncoder, ensure_ascii=False, separators=(",", ":"))
