from types import SimpleNamespace

import pytest

from tests.support.api import PASSWORD

# Twelve wins on the board of three days ago, the last one assisted, and a league of the winners.
HISTORY = f"""
from datetime import timedelta
import time_machine
from django.utils import timezone
from daily import boards, days, entries
from daily.leagues import membership
from games.play.acting import act
from games.rules.actions import parse_action

names = ["W" * 40, *(f"veteran-{{letter}}" for letter in "abcdefghijk")]
players = [User.objects.create_user(name).player for name in names[:-2]]
players += [User.objects.create_user(names[-2], password={PASSWORD!r}).player]
players += [User.objects.create_user(names[-1]).player]
league = membership.create(players[-2], "<b>Veterans</b> " + "W" * 24)
start = (timezone.now() - timedelta(days=3)).replace(hour=12)
for number, player in enumerate(players):
    membership.join(player, league.invite_code)
    with time_machine.travel(start, tick=False) as clock:
        game, _ = entries.enter(player, start.date(), "kings")
        Game.objects.filter(pk=game.pk).update(assisted=player == players[-1])
        clock.shift(120 + 30 * number)
        act(player, game.pk, 0, [parse_action(move) for move in game.deal.line.split()])
result = dict(
    date=start.date(), slowest=names[-2], league=league.pk, invite=league.invite_code,
    line=boards.find_board(days.today(), "kings").deal.line.split(),
)
"""


@pytest.fixture(scope="package")
def history(site):
    """A closed board's `date`, its `slowest` ranked winner, their league, and today's `line`."""
    return SimpleNamespace(**site.python(HISTORY))
