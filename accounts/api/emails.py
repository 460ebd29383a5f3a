from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Case, F, OuterRef, Subquery, Value, When
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import mail
from accounts.api.access import MemberView
from accounts.models import Mail


class AddressSerializer(serializers.Serializer[Any]):
    email = serializers.CharField()
    verified = serializers.BooleanField()
    last_mail = serializers.ChoiceField(
        Mail.State.values,
        allow_null=True,
        help_text="What became of the latest message to it. Null if there was none in three days.",
    )


class EmailsView(MemberView):
    @extend_schema(responses=AddressSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's email addresses, oldest first."""
        state = Case(When(mail.is_late(), then=Value(Mail.State.REFUSED)), default=F("state"))
        latest = Mail.objects.filter(address=OuterRef("pk")).order_by("-pk").values(now=state)[:1]
        addresses = EmailAddress.objects.filter(user=self.player.user).order_by("pk")
        return Response(list(addresses.values("email", "verified", last_mail=Subquery(latest))))
