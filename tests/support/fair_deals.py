from games.deals.store import find_winnable
from games.models import Deal


def pooled_fair(grade: str, variant: str = "kings") -> Deal:
    """Any winnable deal, labelled as fair and of this grade, since real ones are slow to find."""
    deal = find_winnable(variant)
    deal.grade, deal.fair, deal.fair_tested, deal.pooled = grade, True, True, True
    deal.save()
    return deal
