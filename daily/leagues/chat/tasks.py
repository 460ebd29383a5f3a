"""Posts each day's results once its boards have closed."""

from datetime import timedelta

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from config.base.jobs import work_in_turns
from daily import days
from daily.leagues.chat import messages, webhooks
from daily.leagues.chat.connections import in_owners_language, turn_off
from daily.leagues.chat.webhooks import Outcome, Reply
from daily.leagues.models import Chat

# Longer than a task may run, so no other worker takes the chat meanwhile.
CLAIM = timedelta(minutes=11)
# After a stop, older days are not posted.
OLDEST_NEWS = timedelta(days=3)
LONGEST_WAIT = timedelta(hours=1)
DEAD_AFTER = timedelta(days=3)


# A post's timeout applies to each read, so it does not stop a service that answers very slowly.
@shared_task(time_limit=30)
def post_results() -> None:
    work_in_turns(post_results, _post_next)


def _post_next() -> bool:
    due = Chat.objects.exclude(sealed_address="").filter(due_at__lte=timezone.now())
    chat = due.select_related("league").order_by("due_at").first()
    if chat:
        post(chat)
    return chat is not None


def post(chat: Chat) -> None:
    now, day = timezone.now(), max(chat.next_day, days.today() - OLDEST_NEWS)
    as_read = Chat.objects.filter(pk=chat.pk, next_day=chat.next_day, due_at=chat.due_at)
    # A close can move later.
    if (close := days.close_of(day)) > now:
        as_read.update(due_at=close)
        return
    if not as_read.update(due_at=now + CLAIM):
        return
    claimed = Chat.objects.filter(pk=chat.pk, due_at=now + CLAIM)
    with in_owners_language(chat.league):
        text = messages.results(chat, day)
    # Marked as posted before it is sent, so a killed worker repeats nothing.
    if claimed.update(next_day=day + days.ONE_DAY) and text:
        reply = webhooks.send(webhooks.unseal(chat.sealed_address), text)
        _note_health(chat, claimed, reply)
        if reply.retry_after:
            wait = min(timedelta(seconds=reply.retry_after), LONGEST_WAIT)
            claimed.update(next_day=day, due_at=timezone.now() + wait)
            return
    claimed.update(due_at=days.close_of(day + days.ONE_DAY))


def _note_health(chat: Chat, claimed: QuerySet[Chat], reply: Reply) -> None:
    now = timezone.now()
    failing_since = None if reply.outcome == Outcome.SENT else chat.failing_since or now
    claimed.update(failing_since=failing_since)
    if reply.outcome == Outcome.GONE or (failing_since and now - failing_since >= DEAD_AFTER):
        turn_off(chat)
