from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from accounts.ways_in import confirming, managing


class WayInSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.ChoiceField(managing.KINDS)
    name = serializers.CharField()
    known_as = serializers.CharField(help_text="Who the player is at the provider.")
    works = serializers.BooleanField(
        help_text="False for a passkey of another host name, or a provider that the site has left."
    )
    added_at = serializers.DateTimeField(allow_null=True)
    used_at = serializers.DateTimeField(allow_null=True)


class WaysInSerializer(serializers.Serializer[Any]):
    ways = WayInSerializer(many=True)
    confirmed = serializers.BooleanField(
        help_text="Whether the caller logged in, or confirmed who they are, in the last 5 minutes."
    )


class WaysInView(MemberView):
    @extend_schema(responses=WaysInSerializer)
    def get(self, request: Request) -> Response:
        """The caller's password, passkeys and accounts at the provider."""
        assert self.player.user
        ways = managing.ways_in(self.http_request, self.player.user)
        confirmed = confirming.is_confirmed(self.http_request)
        return Response(WaysInSerializer({"ways": ways, "confirmed": confirmed}).data)


class WayInView(MemberView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, way: str) -> Response:
        """Remove a way in, unless it is the last, and log out every other device."""
        managing.remove(self.http_request, self.player.pk, way)
        return Response(status=204)
