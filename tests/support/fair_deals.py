from daily import days
from daily.boards import ensure_coming_boards
from daily.models import Board
from games.deals.making import find_winnable
from games.models import Deal


def pooled_fair(grade: str, variant: str = "kings") -> Deal:
    """Any winnable deal, labelled as fair and of this grade, since real ones are slow to find."""
    deal = find_winnable(variant)
    deal.grade, deal.fair, deal.fair_tested, deal.pooled = grade, True, True, True
    deal.save()
    return deal


def stock_pool(grade: str) -> str:
    """For `Site.call`. Returns the code of a deal that no board will take."""
    ensure_coming_boards()
    Board.objects.update(chosen=True)
    return pooled_fair(grade).code


def mark_todays_boards(fair: bool) -> None:
    """For `Site.call`."""
    Deal.objects.filter(board__date=days.today()).update(fair=fair)
