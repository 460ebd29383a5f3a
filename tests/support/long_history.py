"""Writes one player's long history in bulk, and names the pages that read it."""

import uuid
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.leagues.models import League, Membership
from daily.models import Board, Entry
from games.models import Deal, Game
from games.races.models import Lobby, Race, Racer, Seat
from tests.support.positions import ONE_TURN_FROM_HOME

REPEATED_DEAL = "repeated"
# Of every ten games, two are boards, one is a race, and two are on one deal.
GAMES_A_DAY = 10


def add_days(player: Player, ages: Sequence[int]) -> None:
    """Ten won games for each of these days, given as how many days ago it was."""
    now = timezone.now()
    league = League.objects.get_or_create(name="Friends")[0]
    League.objects.update(created_at=now - timedelta(days=max(ages)))
    Membership.objects.update_or_create(
        league=league, player=player, defaults={"joined_at": now - timedelta(days=max(ages))}
    )
    repeated = Deal.objects.filter(code=REPEATED_DEAL).first() or _deal(code=REPEATED_DEAL)
    repeated.save()
    rows = {model: [] for model in (Deal, Game, Board, Entry, Lobby, Seat, Race, Racer)}
    for age in ages:
        day, at = days.today() - timedelta(days=age), now - timedelta(days=age)
        deals = [_deal() for _ in range(GAMES_A_DAY - 2)]
        games = [
            _win(player, deal, at + timedelta(minutes=number))
            for number, deal in enumerate([*deals, repeated, repeated])
        ]
        rows[Deal] += deals
        rows[Game] += games
        for variant, game in zip(("kings", "hard"), games, strict=False):
            board = Board(date=day, variant=variant, deal=game.deal, offered=True)
            board.opens_at, board.ends_at = days.span(day)
            board.locks_at, board.final_at = board.opens_at, board.ends_at + timedelta(hours=1)
            won = {"finished_at": at, "elapsed_ms": 300_000, "reached": 100, "state": "ranked"}
            rows[Board].append(board)
            rows[Entry].append(Entry(board=board, player=player, game=game, **won))
        lobby = Lobby(code=f"{age:06}", variant="hard", closes_at=at)
        seat = Seat(lobby=lobby, player=player)
        race = Race(lobby=lobby, number=1, deal=deals[2], starts_at=at, ends_at=at, is_settled=True)
        racer = Racer(race=race, seat=seat, game=games[2], status="won", place=1, elapsed_ms=1)
        for row in (lobby, seat, race, racer):
            rows[type(row)].append(row)
    for model, new in rows.items():
        model.objects.bulk_create(new)


def pages(player: Player) -> dict[str, str]:
    """The last few are for staff."""
    league = f"/api/v1/leagues/{League.objects.get().pk}"
    return {
        "Statistics": "/api/v1/statistics",
        "History": "/api/v1/games?order=played",
        "A deal's times": f"/api/v1/deals/{REPEATED_DEAL}",
        "Today, with the streak": "/api/v1/daily",
        "Calendar": "/api/v1/calendar",
        "Profile": f"/api/v1/players/{player.user.username}",
        "Races": "/api/v1/races",
        "Offline deals": "/api/v1/offline/deals",
        "Champions": f"{league}/champions",
        "Head to head": f"{league}/head-to-head",
        "Data download": "/api/v1/me/data",
        "Admin: first page": "/admin/",
        "Admin: games": "/admin/games/game/",
        "Admin: deals": "/admin/games/deal/",
        "Admin: results": "/admin/daily/entry/",
        "Admin: the account": f"/admin/accounts/user/{player.user.pk}/change/",
        "Admin: the player": f"/admin/accounts/player/{player.pk}/change/",
        "Admin: races": "/admin/races/lobby/",
    }


def _deal(code=None):
    code = code or uuid.uuid4().hex[:16]
    return Deal(variant="hard", position=ONE_TURN_FROM_HOME, source="shuffle", code=code)


def _win(player, deal, at):
    times = {"started_at": at, "acted_at": at, "finished_at": at, "clock_ms": 300_000}
    table = {"deal": deal, "variant": deal.variant, "position": deal.position}
    return Game(player=player, status="won", moves=60, skill=80, **table, **times)
