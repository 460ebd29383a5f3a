"""Writes the players, games, entries and standings in SQL, since the ORM would take an hour.

Today's Yukon Kings board has a ranked win by every player. The other results are spread over
half a year of boards, mostly among regulars. The games have no log of actions.
"""

from datetime import date
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Player, User
from daily import days
from daily.boards.store import put_deal
from daily.leagues.models import League, Membership
from daily.models import Board, Entry, Standing
from daily.rankings import leaderboard, standings, tallies
from daily.rankings.standings import Period
from games.deals.store import find_winnable
from games.frames import line_frames
from games.models import Deal, Game

PLAYERS = 100_000
RESULTS = 1_000_000
DAYS = 180
VARIANTS = ("kings", "hard")
LEAGUE_SIZE = 200
ZONES = ("Pacific/Auckland", "Asia/Kolkata", "Europe/London", "America/Los_Angeles")
# The first player has played every board. The last has one win, the slowest of all.
REGULAR, NEWCOMER = "p1", f"p{PLAYERS}"

# Times are log-normal around seven minutes; the sum of three uniform draws is near enough normal.
RESULTS_SQL = """
    CREATE TEMPORARY TABLE result ON COMMIT DROP AS
    SELECT (lpad(to_hex(row_number() OVER ()), 8, '0') || repeat('0', 24))::uuid AS game_id, *,
        day + interval '1 second' * (random() * 3600) AS started_at,
        60 + (random() * 90)::int AS moves,
        CASE WHEN is_crowded AND player_id = %(players)s THEN 7200001
             WHEN is_crowded AND player_id = 1 THEN 7200000
             ELSE (420000 * exp(1.2 * (random() + random() + random() - 1.5)))::int END AS ms,
        CASE WHEN is_crowded OR player_id = 1 THEN 'ranked' WHEN random() < 0.08 THEN 'assisted'
             WHEN random() < 0.001 THEN 'held' ELSE 'ranked' END AS state
    FROM (
        SELECT board.*, CASE WHEN is_crowded OR seat <= size / 2 THEN seat
            ELSE size + (seat * 7919 + board_id * 104729) %% (%(players)s - size) END AS player_id
        FROM planned_board board, generate_series(1, size) seat
    ) seats
"""
# Millions of them are made one row at a time. Only a superuser may skip them.
SKIP_FOREIGN_KEY_CHECKS = """
    SELECT set_config('session_replication_role', 'replica', true)
    WHERE current_setting('is_superuser') = 'on'
"""
BONUS_SQL = f"greatest(0, {standings.BONUS_UNDER_MS} - ms) / {standings.MS_PER_BONUS_POINT}"


def is_empty() -> bool:
    return not connection.introspection.table_names()


def is_filled() -> bool:
    if Entry._meta.db_table not in connection.introspection.table_names():
        return False
    return Entry.objects.filter(player__user__username=NEWCOMER, player_id=PLAYERS).exists()


def fill() -> None:
    call_command("migrate", verbosity=0)
    boards = [
        _make_board(days.today() - back * days.ONE_DAY, variant)
        for back in reversed(range(DAYS))
        for variant in reversed(VARIANTS)
    ]
    with transaction.atomic():
        _run("SET LOCAL work_mem = '256MB'")
        _run("SELECT setseed(0.5)")
        _run(SKIP_FOREIGN_KEY_CHECKS)
        _fill_players()
        _fill_results(boards)
        _run("ANALYZE")
        _fill_rankings(boards)
        league = League.objects.create(name="The largest league")
        members = range(1, PLAYERS, PLAYERS // LEAGUE_SIZE)
        Membership.objects.bulk_create(Membership(league=league, player_id=n) for n in members)
    _run("VACUUM ANALYZE")


def _make_board(day: date, variant: str) -> Board:
    board, deal = Board(date=day, variant=variant, offered=True), find_winnable(variant)
    deal.source = Deal.Source.DAILY
    put_deal(board, deal)
    return board


def _fill_players() -> None:
    name, since = "'p' || n", f"now() - interval '{DAYS} days'"
    source = f"generate_series(1, {PLAYERS}) n"
    _insert(User, source, username=name, spelling_key=name, shape_key=name, date_joined=since)
    # The two callers are in UTC, so that their day is the crowded board's.
    others = f"(ARRAY{list(ZONES)})[1 + mod(id, {len(ZONES)})]"
    _insert(
        Player,
        "accounts_user ORDER BY id",
        user_id="id",
        created_at="date_joined",
        time_zone=f"CASE WHEN id IN (1, {PLAYERS}) THEN 'UTC' ELSE {others} END",
        visited_on="current_date",
    )


def _fill_results(boards: list[Board]) -> None:
    _run(
        """CREATE TEMPORARY TABLE planned_board (board_id bigint, deal_id bigint, variant text,
           day date, won_position text, size bigint, is_crowded bool) ON COMMIT DROP"""
    )
    share, spare = divmod(RESULTS - PLAYERS, len(boards) - 1)
    for index, board in enumerate(boards):
        is_crowded = board is boards[-1]
        size = PLAYERS if is_crowded else share + (index < spare)
        won = str(line_frames(board.deal.start, board.deal.moves)[-1].position)
        row = [board.pk, board.deal_id, board.variant, board.date, won, size, is_crowded]
        _run("INSERT INTO planned_board VALUES (%s, %s, %s, %s, %s, %s, %s)", row)
    _run(RESULTS_SQL, {"players": PLAYERS})

    ended = "started_at + interval '1 millisecond' * ms"
    both = {"player_id": "player_id", "moves": "moves", "finished_at": ended}
    both["assisted"] = "state = 'assisted'"
    _insert(
        Game,
        "result",
        **both,
        id="game_id",
        deal_id="deal_id",
        variant="variant",
        mode="'daily'",
        board_date="day",
        status="'won'",
        winnable="true",
        position="won_position",
        clock_ms="ms",
        started_at="started_at",
        acted_at=ended,
    )
    points = f"CASE WHEN state = 'ranked' THEN {standings.WIN_POINTS} + {BONUS_SQL} ELSE 0 END"
    _insert(
        Entry,
        "result",
        **both,
        board_id="board_id",
        game_id="game_id",
        elapsed_ms="ms",
        state="state",
        too_fast="state = 'held'",
        points=points,
        reached="100",
    )


def _fill_rankings(boards: list[Board]) -> None:
    boards_of: dict[str, list[int]] = {}
    for board in boards:
        started = board.entries.count()
        tallies.replace(leaderboard.ranking_name(board, "started"), {0: started})
        tallies.replace(leaderboard.ranking_name(board, "reached"), {100: started})
        for state in leaderboard.LISTED_STATES:
            sizes = leaderboard.BY_TIME.count_bands(board.entries.filter(state=state))
            tallies.replace(leaderboard.ranking_name(board, state), sizes)
        for period in Period:
            name = standings.ranking_name(board.variant, period, board.date)
            boards_of.setdefault(name, []).append(board.pk)
    for name, ids in boards_of.items():
        wins = f"state = 'ranked' AND board_id IN ({', '.join(map(str, ids))})"
        _insert(
            Standing,
            f"daily_entry WHERE {wins} GROUP BY player_id",
            ladder=f"'{name}'",
            player_id="player_id",
            points="sum(points)",
            wins="count(*)",
            total_ms="sum(elapsed_ms)",
        )
        standings.recount(name)


def _insert(model: type[Model], source: str, **expressions: str) -> None:
    """Each column is its SQL expression, or else the field's default."""
    others = [
        field
        for field in model._meta.fields
        if field.attname not in expressions and not field.primary_key
    ]
    columns = ", ".join(f'"{name}"' for name in [*expressions, *(one.attname for one in others)])
    values = ", ".join([*expressions.values(), *["%s"] * len(others)])
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    _run(f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}", defaults)


def _run(sql: str, parameters: list[Any] | dict[str, int] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
