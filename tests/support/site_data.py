"""Functions that make or read a running site's data, for `Site.call`."""

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session

from accounts.login.methods import CONFIRMED_AT
from accounts.models import User
from accounts.sessions import SessionStore
from games.deals import batches, pool
from games.deals.store import new_deal, shuffle
from games.models import Deal
from games.tasks import prune


def count(model: str) -> int:
    """The rows of a model such as "daily.Board"."""
    return int(apps.get_model(model).objects.count())


def create_staff(name: str, password: str, role: str) -> None:
    user = User.objects.create_user(name, password=password, is_staff=True)
    user.groups.add(Group.objects.get(name=role))


def age_logins() -> None:
    """Make every login too old to confirm a change."""
    for key in Session.objects.values_list("pk", flat=True):
        session = SessionStore(key)
        session[CONFIRMED_AT] = 0
        session.save()


def workers_are_done() -> bool:
    full = min(pool.levels().values()) >= settings.YUKON_POOL_SIZE
    return full and not Deal.objects.filter(hints_pending=True).exists()


def empty_pools() -> None:
    Deal.objects.update(pooled=False)


def queue_hard_deals(deals: int, seconds_each: float) -> None:
    made = [new_deal(shuffle("hard"), Deal.Source.IMPORTED) for _ in range(deals)]
    batches.request_solve([deal.pk for deal in Deal.objects.bulk_create(made)], seconds_each)


def queue_work_for_later() -> None:
    """A worker takes the message at once, and holds it."""
    prune.apply_async(countdown=30 * 24 * 3600)
