"""allauth's sign-up by passkey. Its own switch for this route would make an email compulsory."""

from typing import Any

from allauth.account.stages import LoginStageController
from allauth.headless.mfa.views import SignupWebAuthnView
from allauth.mfa.webauthn.stages import PasskeySignupStage
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.ways_in import unfinished


class PasskeySignupView(SignupWebAuthnView):
    def handle(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            signup = unfinished.current(request)
            stage = LoginStageController.enter(request, PasskeySignupStage.key)
            if not stage or stage.login.user != signup.user:
                raise unfinished.start_again()
        return super().handle(request, *args, **kwargs)

    def put(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        unfinished.finish(request)
        return super().put(request, *args, **kwargs)
