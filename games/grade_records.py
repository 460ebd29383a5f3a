"""How people have fared at each grade, to set beside what the programs that grade deals say."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median

from django.db.models import Q
from django.utils import timezone

from games.models import Game

# The newest, so that the page stays quick on a busy site.
MOST_GAMES = 20_000
# An unfinished game counts as given up once it has been left for this long.
LEFT_AFTER = timedelta(hours=1)


@dataclass
class GradeRecord:
    played: int = 0
    won: int = 0
    times_ms: list[int] = field(default_factory=list)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times_ms)) if self.times_ms else None


def grade_records() -> dict[tuple[str, str, bool], GradeRecord]:
    """By variant, grade and fairness: each player's first game on a deal, if they made a move.

    A win counts if it was unassisted, and its time unless it was held or disqualified.
    """
    in_play = Q(status=Game.Status.PLAYING, acted_at__gt=timezone.now() - LEFT_AFTER)
    games = Game.objects.filter(~in_play, winnable=True, moves__gt=0).exclude(deal__grade="")
    rows = games.order_by("-started_at").values(
        *("player_id", "deal_id", "variant", "deal__grade", "deal__fair"),
        *("status", "assisted", "time_counts", "clock_ms"),
    )
    # Newest first, so the one that stays under each key is the earliest.
    firsts = {(row["player_id"], row["deal_id"]): row for row in rows[:MOST_GAMES]}
    records: dict[tuple[str, str, bool], GradeRecord] = defaultdict(GradeRecord)
    for row in firsts.values():
        record = records[row["variant"], row["deal__grade"], row["deal__fair"]]
        record.played += 1
        if row["status"] == Game.Status.WON and not row["assisted"]:
            record.won += 1
            if row["time_counts"]:
                record.times_ms.append(row["clock_ms"])
    return records
