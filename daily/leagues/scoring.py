"""What a board earns in a league. It is computed in SQL, so a new scoring needs no update."""

from django.db.models import Case, F, IntegerField, Q, QuerySet, When
from django.db.models.functions import Greatest

from daily.leagues.models import League, Season
from daily.models import Board, Entry
from games.rules import VARIANTS

State = Entry.State
Rules = League | Season
"""What has a `scoring` and a `variant`: a league, or a season that is over."""
WIN_POINTS = 100
BONUS_UNDER_MOVES = 300
FRIENDLY_WIN = 10
FRIENDLY_ASSISTED_WIN = 7
PROGRESS_PER_POINT = 20
HALF_A_POINT = PROGRESS_PER_POINT // 2


def points_for_progress(reached: int) -> int:
    """What friendly scoring gives a game that is no listed win: 0 to 5, rounded."""
    return (reached + HALF_A_POINT) // PROGRESS_PER_POINT


EARNINGS = {
    League.Scoring.TIME: [When(state=State.RANKED, then=F("points"))],
    League.Scoring.MOVES: [
        When(state=State.RANKED, then=WIN_POINTS + Greatest(BONUS_UNDER_MOVES - F("moves"), 0))
    ],
    League.Scoring.FRIENDLY: [
        When(state=State.RANKED, then=FRIENDLY_WIN),
        When(state=State.ASSISTED, then=FRIENDLY_ASSISTED_WIN),
        When(
            Q(reached__isnull=False) & ~Q(state=State.DISQUALIFIED),
            then=(F("reached") + HALF_A_POINT) / PROGRESS_PER_POINT,
        ),
    ],
}


def earned(rules: Rules) -> Case:
    """An entry's points, if its board counts."""
    return Case(*EARNINGS[League.Scoring(rules.scoring)], default=0, output_field=IntegerField())


def counted_variants(rules: Rules) -> list[str]:
    return [rules.variant] if rules.variant else list(VARIANTS)


def counts(league: League, board: Board) -> bool:
    return not board.voided and board.variant in counted_variants(league)


def counted_boards(variants: list[str]) -> QuerySet[Board]:
    return Board.objects.filter(variant__in=variants, voided=False)


def entries_on(league: League, boards: QuerySet[Board] | list[Board]) -> QuerySet[Entry]:
    return Entry.objects.filter(board__in=boards, player_id__in=league.members.values("player_id"))
