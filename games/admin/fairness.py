"""How the admin shows whether a deal is fair."""

from django.db.models import Q

from config.base.admin.display import badge
from games.models import Deal, Verdict

FAIRNESS = {
    "fair": ("Fair", Q(fair=True)),
    "unfair": ("Needs luck", Q(fair=False, fair_tested=True)),
    "untested": ("Not tested", Q(fair_tested=False, verdict=Verdict.WINNABLE)),
}


def fairness_of(deal: Deal) -> str:
    """A key of FAIRNESS, or blank for a deal that is not proved winnable."""
    if deal.verdict != Verdict.WINNABLE:
        return ""
    return "fair" if deal.fair else "unfair" if deal.fair_tested else "untested"


def fairness_badge(deal: Deal) -> str:
    key = fairness_of(deal)
    return badge(FAIRNESS[key][0], key) if key else ""


def warning_about(deal: Deal) -> str:
    """For staff who make it a board. Blank if it is fair."""
    mark = "the board will not be marked “No guessing needed”"
    return {
        "unfair": f"{deal} is not fair. Players may need a lucky guess to win it, so {mark}.",
        "untested": f"{deal} is not known to be fair. Unless it passes the test, {mark}.",
    }.get(fairness_of(deal), "")
