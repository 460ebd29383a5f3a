"""Works out beforehand the odds that many players of one deal will need."""

import heapq
import time
from itertools import count

from django.conf import settings
from django.utils import timezone

from games.models import Deal
from games.odds.estimates import KEPT_SECONDS, estimate, is_known
from games.rules import play
from games.rules.sight import Sight

TURN_SECONDS = 0.5
# How much rarer each move makes a position, beside the odds that were given up to reach it.
RARITY_A_MOVE = 0.03


def prepare_some(deal: Deal) -> bool:
    """Estimate the likeliest positions: the early ones, and further along good play.

    False once all are known. They are kept until the deal is no longer secret.
    """
    if deal.secret_until is None or not deal.is_secret():
        return False
    kept_seconds = (deal.secret_until - timezone.now()).total_seconds() + KEPT_SECONDS
    order = count()
    waiting = [(0.0, next(order), deal.start)]
    found = {deal.start}
    spent = 0.0
    for _ in range(settings.YUKON_PREPARED_ODDS):
        if not waiting:
            break
        if spent > TURN_SECONDS:
            return True
        rarity, _, position = heapq.heappop(waiting)
        sight, started = Sight(position), time.monotonic()
        is_new = not is_known(deal.pk, sight)
        choices = estimate(deal.pk, sight, kept_seconds).choices
        spent += is_new * (time.monotonic() - started)
        for choice in choices:
            after = position
            for move in choice.moves:
                after = play(after, move)
            if after not in found:
                found.add(after)
                added = RARITY_A_MOVE * len(choice.moves) + choices[0].share - choice.share
                heapq.heappush(waiting, (rarity + added, next(order), after))
    return False
