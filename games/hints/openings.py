"""Works out beforehand the hints that many players of one deal will ask for."""

from games import solving
from games.hints import knowledge
from games.models import Deal, Verdict
from games.rules import legal_moves, play

SECONDS_EACH = 0.1


def prepare(deal: Deal) -> None:
    """The position after each first move. The deal's own line covers the rest of its way."""
    for move in legal_moves(deal.start):
        position = play(deal.start, move)
        if knowledge.recall(deal, position) is None:
            finding = solving.solve(position, SECONDS_EACH)
            if finding.verdict != Verdict.UNKNOWN:
                knowledge.remember(deal, position, finding.verdict, finding.line)
    Deal.objects.filter(pk=deal.pk).update(hints_pending=False)
