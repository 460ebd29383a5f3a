import gc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from solver import solve
from tests.solver.answers import answer, positions


def untimed_answer(position):
    return replace(answer(position), ms=0)


@pytest.mark.parametrize("budget", [{"seconds": 0}, {"nodes": 0}, {"seconds": None, "nodes": 20}])
def test_a_spent_budget_gives_unknown(budget):
    deal = positions("hard-kpatience")[0]
    found = solve("hard", deal.piles, deal.face_down, **budget)
    assert (found.verdict, found.line) == ("unknown", ())
    assert found.nodes == budget.get("nodes", 0)


@pytest.mark.parametrize("name", ["kings-midgame", "hard-midgame"])
def test_a_search_cut_short_never_guesses(name):
    for position in positions(name)[:6]:
        full = answer(position)
        cut_short = {answer(position, nodes).verdict for nodes in range(0, full.nodes, 7)}
        assert cut_short == {"unknown"}, position
        assert answer(position, full.nodes).line == full.line


def test_answers_repeat_exactly_even_from_several_threads_at_once():
    deals = positions("kings-deals")[:100] + positions("hard-deals")[:100]
    alone = list(map(untimed_answer, deals))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(untimed_answer, deals)) == alone


@pytest.mark.slow
def test_searches_leave_no_memory_behind():
    deal = positions("kings-deals", "winnable")[0]

    def memory_after(searches):
        for _ in range(searches):
            answer(deal)
        gc.collect()
        return psutil.Process().memory_info().rss

    before = memory_after(100)
    assert memory_after(2000) - before < 2**21  # the smallest table, if leaked, would come to 4 MB
