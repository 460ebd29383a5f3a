"""Connects a league to a chat, tests the connection, and ends it."""

from contextlib import AbstractContextManager
from datetime import date
from uuid import UUID

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext

from accounts import mail
from accounts.models import Player
from config.base.errors import ApiError
from config.base.languages import ENGLISH, speaking
from daily import days
from daily.events import announce
from daily.leagues.chat import messages, webhooks
from daily.leagues.chat.webhooks import Outcome, Reply
from daily.leagues.membership import lock_as_organiser, owner_of
from daily.leagues.models import Chat, League


def connect(organiser: Player, league_id: UUID, address: str) -> League:
    league = _check_organiser(organiser, league_id)
    service = webhooks.service_of(address)
    if service is None:
        detail = gettext(
            "This is not the address of a Slack or Discord webhook. It must start with "
            "https://hooks.slack.com/services/ or https://discord.com/api/webhooks/."
        )
        raise ApiError("invalid_webhook", detail)
    chat = Chat(league=league, service=service, sealed_address=webhooks.seal(address))
    _require_sent(_greet(chat))
    with transaction.atomic():
        league = lock_as_organiser(organiser, league_id)
        Chat.objects.filter(league=league).delete()
        chat.next_day = _first_open_day()
        chat.due_at = days.close_of(chat.next_day)
        chat.save()
        announce(league_id)
    return league


def skip_closed_days() -> None:
    """After a restore, since the site may have posted them after the backup was made."""
    day = _first_open_day()
    Chat.objects.filter(next_day__lt=day).update(next_day=day, due_at=days.close_of(day))


def _first_open_day() -> date:
    day = days.today() - days.ONE_DAY
    while days.has_closed(day):
        day += days.ONE_DAY
    return day


@transaction.atomic
def disconnect(organiser: Player, league_id: UUID) -> League:
    league = lock_as_organiser(organiser, league_id)
    Chat.objects.filter(league=league).delete()
    announce(league_id)
    return league


def send_test(organiser: Player, league_id: UUID) -> None:
    chat = Chat.objects.filter(league=_check_organiser(organiser, league_id)).first()
    if chat is None or not chat.is_on:
        raise ApiError("no_chat", gettext("This league is not connected to a chat."), 409)
    reply = _greet(chat)
    if reply.outcome == Outcome.GONE:
        turn_off(chat)
    _require_sent(reply)
    Chat.objects.filter(pk=chat.pk).update(failing_since=None)


def turn_off(chat: Chat) -> None:
    """Forget a dead webhook. The row stays, so that the league's page can say what happened."""
    if not Chat.objects.filter(pk=chat.pk).exclude(sealed_address="").update(sealed_address=""):
        return
    league, owner = chat.league, owner_of(chat.league)
    announce(league.pk)
    verified = EmailAddress.objects.filter(verified=True, primary=True)
    if address := owner and verified.filter(user=owner.user_id).first():
        with in_owners_language(league):
            subject = gettext("%(league)s no longer posts to its chat") % {"league": league}
            body = gettext(
                "The league could not post in its chat, so its posts were turned off. "
                "To turn them on again, connect a new webhook on the league's page."
            )
        link = f"{settings.YUKON_URL}/leagues/{league.pk}"
        mail.send(address, subject, f"{body}\n\n{link}\n", topic=f"chat:{league.pk.hex[:8]}")


def in_owners_language(league: League) -> AbstractContextManager[None]:
    owner = owner_of(league)
    return speaking((owner and owner.language) or ENGLISH)


@transaction.atomic
def _check_organiser(organiser: Player, league_id: UUID) -> League:
    """The lock ends here, so that nothing waits for it while the chat is slow to answer."""
    return lock_as_organiser(organiser, league_id)


def _greet(chat: Chat) -> Reply:
    with in_owners_language(chat.league):
        text = messages.greeting(chat)
    return webhooks.send(webhooks.unseal(chat.sealed_address), text)


def _require_sent(reply: Reply) -> None:
    if reply.outcome == Outcome.GONE:
        detail = gettext("This webhook does not work. Make a new one, and paste its address.")
        raise ApiError("dead_webhook", detail)
    if reply.outcome == Outcome.BUSY:
        raise ApiError("chat_busy", gettext("The chat is busy. Try again in a minute."), 409)
    if reply.outcome != Outcome.SENT:
        detail = gettext("The test message could not be sent. Try again later.")
        raise ApiError("chat_failed", detail, 409)
