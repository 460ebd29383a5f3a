from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import names, renaming
from accounts.api.access import MemberView
from accounts.models import User
from config.base.api import fields
from config.base.http.rate_limits import RateLimit

ATTEMPTS = RateLimit("changes of name", 20)


class NewNameSerializer(serializers.Serializer[Any]):
    username = fields.Text(max_length=names.MAX_LENGTH)


class OwnNameSerializer(NewNameSerializer):
    may_change_at = serializers.DateTimeField(allow_null=True, help_text="Null if it may now.")


def _describe(user: User) -> Response:
    return Response({"username": user.username, "may_change_at": renaming.next_own_rename(user)})


class NameView(MemberView):
    @extend_schema(responses=OwnNameSerializer)
    def get(self, request: Request) -> Response:
        """The caller's name, and when they may next change it."""
        return _describe(cast(User, self.player.user))

    @extend_schema(request=NewNameSerializer, responses=OwnNameSerializer)
    def put(self, request: Request) -> Response:
        """Change the caller's name, once in 30 days. Nobody else can take the old one that long."""
        name = NewNameSerializer().run_validation(request.data)["username"]
        ATTEMPTS.spend(self.player.pk)
        user = cast(User, self.player.user)
        renaming.rename_self(user, name)
        return _describe(user)
