from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import names
from accounts.api.access import MemberView
from config.base.api import fields
from config.base.lines import validate_line
from config.site.reports import filing
from config.site.reports.models import NOTE_LENGTH, Report
from daily.api.dates import read_day
from daily.boards import find_board
from games.rules import VARIANTS

NEEDED = {"name": ("username",), "league": ("league",), "win": ("username", "date", "variant")}


class ReportSerializer(serializers.Serializer[Any]):
    kind = fields.Choice(Report.Kind.values)
    username = fields.Text(
        required=False, max_length=names.MAX_LENGTH, help_text="For a name or a win."
    )
    date = fields.Text(required=False, help_text="Of the win's board.")
    variant = fields.Choice(list(VARIANTS), required=False, help_text="Of the win's board.")
    league = serializers.UUIDField(required=False, help_text="One that the caller is in.")
    invite_code = fields.Text(required=False, help_text="In place of `league`.")
    note = fields.Text(
        required=False, allow_blank=True, max_length=NOTE_LENGTH, validators=[validate_line]
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        given = {*body, "league"} if "invite_code" in body else set(body)
        if missing := [name for name in NEEDED[body["kind"]] if name not in given]:
            raise serializers.ValidationError({missing[0]: "This kind of report needs it."})
        return body


class ReportsView(MemberView):
    @extend_schema(request=ReportSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Bring a player's name, a league's name or a daily win to the staff. Safe to repeat."""
        body = ReportSerializer().run_validation(request.data)
        if body["kind"] == Report.Kind.NAME:
            report = filing.of_name(body["username"])
        elif body["kind"] == Report.Kind.LEAGUE:
            report = filing.of_league(self.player, body.get("league"), body.get("invite_code", ""))
        else:
            board = find_board(read_day(body["date"]), body["variant"])
            report = filing.of_win(self.player, board, body["username"])
        filing.file(self.player, report, body.get("note", ""))
        return Response(status=204)
