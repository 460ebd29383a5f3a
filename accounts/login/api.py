"""What the sign-up, login and account pages need besides allauth's routes."""

from typing import Any

from django.conf import settings
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView, PublicView
from accounts.invitations import signup
from accounts.login import methods, passkeys, provider
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit, network_of

PROVIDER_REDIRECTS = RateLimit("visits to the provider from one address", 100)


class EntranceSerializer(ReplySerializer):
    refusal = serializers.CharField(
        allow_null=True, help_text="Why the caller may not sign up, or null if they may."
    )
    passkeys = serializers.BooleanField(help_text="Whether this address allows passkeys.")
    provider = serializers.CharField(allow_null=True, help_text="The provider's name.")


class DepartureSerializer(serializers.Serializer[Any]):
    purpose = fields.Choice(list(provider.PROCESSES))
    back = fields.Text(max_length=2000, help_text="The path that the browser comes back to.")

    def validate_back(self, path: str) -> str:
        if not (path.startswith("/") and url_has_allowed_host_and_scheme(path, None)):
            raise serializers.ValidationError(gettext("Give a path on this site."))
        return path


class DestinationSerializer(ReplySerializer):
    url = serializers.CharField()


class LoginOptionsView(PublicView):
    @endpoint(
        EntranceSerializer,
        parameters=[OpenApiParameter("invitation", description="A league's or staff's code.")],
    )
    def get(self, request: Request) -> dict[str, Any]:
        """Whether the caller may sign up, and the ways in that there are besides a password."""
        refusal = None
        try:
            signup.check_may_join(request.query_params.get("invitation", ""))
        except ApiError as error:
            refusal = error.detail
        return {
            "refusal": refusal,
            "passkeys": passkeys.address_allows_passkeys(self.http_request),
            "provider": settings.YUKON_OIDC_NAME if settings.YUKON_OIDC_URL else None,
        }


class ProviderRedirectView(PublicView):
    @endpoint(DestinationSerializer, body=DepartureSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> dict[str, str]:
        """The provider's page to open, to log in or sign up, connect it, or confirm a change."""
        if body["purpose"] != "login" and not (self.visitor and self.visitor.user_id):
            raise ApiError("not_authenticated", gettext("Log in to do this."), 401)
        if body["purpose"] == "connect":
            methods.require_confirmed(self.http_request)
        PROVIDER_REDIRECTS.spend(network_of(self.http_request))
        return {"url": provider.authorization_url(self.http_request, body["purpose"], body["back"])}


class WayInSerializer(ReplySerializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(methods.KINDS)
    name = serializers.CharField()
    known_as = serializers.CharField(help_text="Who the player is at the provider.")
    works = serializers.BooleanField(
        help_text="False for a passkey of another host name, or a provider that the site has left."
    )
    added_at = serializers.DateTimeField(allow_null=True)
    used_at = serializers.DateTimeField(allow_null=True)


class WaysInSerializer(ReplySerializer):
    ways = WayInSerializer(many=True)
    confirmed = serializers.BooleanField(
        help_text="Whether the caller logged in, or confirmed who they are, in the last 5 minutes."
    )


class LoginMethodsView(MemberView):
    @endpoint(WaysInSerializer)
    def get(self, request: Request) -> dict[str, Any]:
        """The caller's password, passkeys and accounts at the provider."""
        ways = methods.login_methods(self.http_request, self.user)
        return {"ways": ways, "confirmed": methods.is_confirmed(self.http_request)}


class LoginMethodView(MemberView):
    @endpoint({204: None})
    def delete(self, request: Request, way: str) -> None:
        """Remove a way in, unless it is the last, and log out every other device."""
        methods.remove(self.http_request, self.player.pk, way)


urlpatterns = [
    path("entrance", LoginOptionsView.as_view()),
    path("entrance/provider", ProviderRedirectView.as_view()),
    path("me/ways-in", LoginMethodsView.as_view()),
    path("me/ways-in/<str:way>", LoginMethodView.as_view()),
]
