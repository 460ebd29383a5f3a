"""Functions that make the data these tests look at, for `Site.call`."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from accounts.models import User
from config.site.identity.models import Identity
from daily import days
from daily.boards import entries
from daily.boards.store import find_board
from daily.leagues import membership
from daily.models import Board
from games.models import Deal, Game, Review
from games.play.actions import act
from games.rules.actions import parse_action
from tests.support.api import PASSWORD
from tests.support.puzzles import stored_puzzle


def make_history():
    """Twelve wins on the board of three days ago, the last assisted, and the winners' league."""
    names = ["W" * 40, *(f"veteran-{letter}" for letter in "abcdefghijk")]
    slowest = names[-2]
    players = [
        User.objects.create_user(name, password=PASSWORD if name == slowest else None).player
        for name in names
    ]
    league = membership.create(players[-2], "<b>Veterans</b> " + "W" * 24)
    start = (timezone.now() - timedelta(days=3)).replace(hour=12)
    for number, player in enumerate(players):
        membership.join(player, league.invite_code)
        with time_machine.travel(start, tick=False) as clock:
            game, _ = entries.enter(player, start.date(), "kings")
            Game.objects.filter(pk=game.pk).update(assisted=player == players[-1])
            clock.shift(120 + 30 * number)
            act(game, 0, [parse_action(move) for move in game.deal.line.split()])
            # No test reads its skill, which would keep the worker from those that do.
            Review.objects.filter(game=game).delete()
    return {
        "date": start.date(),
        "slowest": slowest,
        "league": league.pk,
        "invite": league.invite_code,
        "line": find_board(days.today(), "kings").deal.line.split(),
    }


def line_on(day):
    return Board.objects.get(date=day, variant="kings").deal.line.split()


def add_members(invite_code, count):
    for number in range(count):
        membership.join(User.objects.create(username=f"member-{number}").player, invite_code)


def create_administrator(username):
    User.objects.create_superuser(username, password=PASSWORD)


def forget_identity():
    Identity.objects.all().delete()


def win_both_boards(username):
    """Returns the second game's id. Unlisted, so as to stay off the shared leaderboards."""
    player = User.objects.get(username=username).player
    player.listed = False
    player.save()
    for variant in ("kings", "hard"):
        game, _ = entries.enter(player, days.today(), variant)
        act(game, 0, [parse_action(move) for move in game.deal.line.split()])
    return game.pk


def store_offline_deal(deal):
    """One that was handed to a device, and has been replaced since."""
    fields = {name: deal[name] for name in ("code", "variant", "position")}
    Deal.objects.create(**fields, source=Deal.Source.OFFLINE, retired=True)


def store_puzzle():
    stored_puzzle()
