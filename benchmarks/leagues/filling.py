"""Writes a full league's results in bulk. The games have no log of actions."""

import random
from collections import defaultdict
from datetime import date, timedelta

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from daily import days
from daily.boards.store import put_deal
from daily.leagues.membership import MAX_MEMBERS
from daily.leagues.models import League, Membership, Reaction
from daily.models import Board, Entry, Standing
from daily.rankings import standings
from games.deals.store import find_winnable
from games.models import Game

DAYS = 35
VARIANTS = ("kings", "hard")
WIN_SHARE = 0.8
REACTIONS_A_GAME = 3


def fill() -> League:
    call_command("migrate", verbosity=0)
    chance, founded = random.Random(0), timezone.now() - timedelta(days=DAYS)
    with transaction.atomic():
        league = League.objects.create(name="The busiest league", created_at=founded)
        players = [User.objects.create(username=f"p{n}").player for n in range(MAX_MEMBERS)]
        members = Membership.objects.bulk_create(
            Membership(league=league, player=player, joined_at=founded) for player in players
        )
        dates = [days.today() - back * days.ONE_DAY for back in reversed(range(DAYS))]
        boards = [_make_board(day, variant) for day in dates for variant in VARIANTS]
        entries = [_play(member, board, chance) for board in boards for member in members]
        Game.objects.bulk_create(entry.game for entry in entries)
        Entry.objects.bulk_create(entries)
        Standing.objects.bulk_create(_standings(entries))
        Reaction.objects.bulk_create(
            Reaction(
                giver=giver, receiver=member, board=board, kind=chance.choice(Reaction.Kind.values)
            )
            for board in boards[-len(VARIANTS) :]
            for member in members
            for giver in chance.sample(members, REACTIONS_A_GAME)
        )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return league


def _make_board(day: date, variant: str) -> Board:
    board = Board(date=day, variant=variant, offered=True)
    put_deal(board, find_winnable(variant))
    return board


def _play(member: Membership, board: Board, chance: random.Random) -> Entry:
    won = chance.random() < WIN_SHARE
    reached = 100 if won else chance.randrange(100)
    game = Game(
        mode="daily",
        player=member.player,
        deal=board.deal,
        variant=board.variant,
        position=board.deal.position,
        furthest=reached,
        started_at=board.opens_at,
        acted_at=board.opens_at,
    )
    entry = Entry(board=board, player=member.player, game=game, reached=reached)
    if won:
        entry.state, entry.finished_at = Entry.State.RANKED, board.opens_at
        entry.elapsed_ms, entry.moves = chance.randint(180_000, 1_500_000), chance.randint(60, 150)
        entry.points = standings.points_for(entry.elapsed_ms)
    return entry


def _standings(entries: list[Entry]) -> list[Standing]:
    wins = defaultdict(list)
    for entry in entries:
        for period in standings.Period if entry.finished_at else ():
            name = standings.ladder_name(entry.board.variant, period, entry.board.date)
            wins[name, entry.player_id].append(entry)
    return [
        Standing(
            ladder=name,
            player_id=player_id,
            points=sum(win.points for win in own),
            wins=len(own),
            total_ms=sum(win.elapsed_ms for win in own),
        )
        for (name, player_id), own in wins.items()
    ]
