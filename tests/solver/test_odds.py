import math
import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from itertools import islice, permutations

import pytest

from games.rules import VARIANTS, legal_moves, makes_progress, parse_move, parse_position, play
from solver import odds
from tests.solver.answers import answer, hidden_cards, positions, rearranged
from tests.solver.puzzles import puzzles
from tests.support.positions import CIRCLING, run_of

HIDING = ["kings-deals", "kings-midgame", "hard-deals", "hard-midgame"]


def estimate(position, **options):
    found = odds(position.variant.name, position.piles, position.face_down, **options)
    return replace(found, ms=0)


def enumerated(position, unseen, line=()):
    """The share of all worlds that are winnable after a line, by the plain rules and `solve`."""
    worlds = (rearranged(position, unseen, order) for order in permutations(unseen))
    ends = (reduce(play, map(parse_move, line), world) for world in worlds)
    return statistics.mean(answer(end).verdict == "winnable" for end in ends)


def in_doubt(name, unseen_count):
    """Positions and their seen cards, where the few unseen ones decide the game."""
    for position in positions(name):
        seen, unseen = hidden_cards(position)[unseen_count:], hidden_cards(position)[:unseen_count]
        found = estimate(position, seen=seen, samples=20)
        if len(unseen) == unseen_count and any(0.2 < each.share < 0.8 for each in found.choices):
            yield position, seen, unseen


@pytest.mark.parametrize("name", HIDING)
@pytest.mark.parametrize("seen_count", [0, 3])
def test_rearranging_the_unseen_cards_changes_no_answer(name, seen_count):
    chance = random.Random(1)
    for position in positions(name)[:8]:
        cards = chance.sample(hidden_cards(position), len(hidden_cards(position)))
        seen, unseen = cards[:seen_count], cards[seen_count:]
        other = rearranged(position, unseen, sorted(unseen))
        assert estimate(other, seen=seen, samples=20) == estimate(position, seen=seen, samples=20)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kings-midgame", "hard-midgame"])
def test_few_worlds_are_each_tried_once(name):
    for position, seen, unseen in islice(in_doubt(name, 4), 5):
        found = estimate(position, seen=seen)
        assert (found.exact, found.samples) == (True, 24)
        assert found.share == pytest.approx(enumerated(position, unseen))
        for choice in found.choices:
            assert choice.share == pytest.approx(enumerated(position, unseen, choice.moves))
            assert found.error(found.choices[0], choice) == 0
        for move, share in found.moves.items():
            assert share == pytest.approx(enumerated(position, unseen, [move])), (position, move)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kings-midgame", "hard-midgame"])
def test_an_estimate_is_close_to_exact_enumeration(name):
    for position, seen, unseen in islice(in_doubt(name, 6), 2):
        found = estimate(position, seen=seen, samples=600)
        assert not found.exact
        for line, share in [((), found.share), (found.choices[-1].moves, found.choices[-1].share)]:
            exact = enumerated(position, unseen, line)
            assert abs(share - exact) <= 3.5 * math.sqrt(exact * (1 - exact) / 600), position


@pytest.mark.slow
def test_the_paired_error_matches_the_spread_between_seeds():
    position, seen, _ = next(in_doubt("kings-midgame", 8))
    first = estimate(position, seen=seen)
    differences, errors = [], []
    for seed in range(40):
        found = estimate(position, seen=seen, samples=60, seed=seed)
        by_moves = {choice.moves: choice for choice in found.choices}
        best, worst = by_moves[first.choices[0].moves], by_moves[first.choices[-1].moves]
        differences.append(best.share - worst.share)
        errors.append(found.error(best, worst))
    assert statistics.mean(errors) > 0
    assert statistics.stdev(differences) == pytest.approx(statistics.mean(errors), rel=0.3)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_with_every_card_seen_each_move_and_choice_has_the_solvers_verdict(variant):
    shuffled = 0
    for position in islice(puzzles(variant, seed=5), 25 if variant == "easy" else 120):
        found = estimate(position, seen=hidden_cards(position))
        assert found.moves == {
            str(move): answer(play(position, move)).verdict == "winnable"
            for move in legal_moves(position)
        }
        for choice in found.choices:
            *shuffles, last = map(parse_move, choice.moves)
            current = position
            for move in shuffles:
                assert not makes_progress(current, move)
                current = play(current, move)
            assert makes_progress(current, last) or variant == "kings"
            assert choice.share == (answer(play(current, last)).verdict == "winnable")
            shuffled += bool(shuffles)
        shares = [choice.share for choice in found.choices]
        assert shares == sorted(shares, reverse=True)
    assert (shuffled == 0) == VARIANTS[variant].by_suit


def test_a_seed_and_a_node_budget_repeat_exactly_even_from_several_threads_at_once():
    def ask(deal, seed=7):
        return estimate(deal, samples=70, seed=seed, nodes=1500)

    deals = positions("kings-deals")[:4] + positions("hard-deals")[:4]
    alone = list(map(ask, deals))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, deals)) == alone
    assert ask(deals[0], seed=8) != alone[0]


@pytest.mark.parametrize("name", ["kings-deals", "hard-deals"])
def test_unsettled_worlds_are_counted_and_are_neither_won_nor_lost(name):
    deal = positions(name)[1]
    full, short = estimate(deal, samples=100, nodes=None), estimate(deal, samples=100, nodes=400)
    assert (full.unsettled, short.samples) == (0, 100)
    assert 0 < short.unsettled < 100
    assert short.nodes <= 100 * 400
    truth = {choice.moves: choice.wins for choice in full.choices}
    for choice in short.choices:
        assert choice.wins & ~truth[choice.moves] == 0
        assert (truth[choice.moves] & ~choice.wins).bit_count() <= short.unsettled
        assert choice.share == choice.wins.bit_count() / (100 - short.unsettled)


@pytest.mark.parametrize(("budget", "tried"), [({"nodes": 0}, 200), ({"seconds": 0}, 0)])
def test_with_no_world_settled_there_are_no_odds(budget, tried):
    found = estimate(positions("kings-deals")[0], **budget)
    assert (found.share, found.moves, found.choices, found.best) == (None, {}, (), None)
    assert (found.samples, found.unsettled, found.exact) == (tried, tried, False)


def test_the_nodes_in_all_end_an_estimate_after_the_world_that_uses_them_up():
    deal = positions("hard-deals")[0]
    found = estimate(deal, nodes_in_all=20_000)
    assert found == estimate(deal, samples=found.samples)
    assert estimate(deal, samples=found.samples - 1).nodes < 20_000 <= found.nodes


def test_the_time_limit_ends_a_long_estimate():
    found = estimate(positions("hard-deals")[0], samples=100_000, seconds=0.05)
    assert found.samples < 100_000


def test_a_circling_game_has_moves_but_no_choice():
    found = estimate(parse_position(VARIANTS["hard"], CIRCLING))
    assert (found.share, found.moves, found.best) == (0, {"QD-2": 0}, None)


def test_the_last_choice_of_yukon_kings_takes_a_run_off_an_ace():
    runs = [run_of("S", "H"), run_of("H", "S"), run_of("C", "D"), run_of("D", "C")]
    position = parse_position(VARIANTS["kings"], "{} {} / {} / {} / - / - / - / -".format(*runs))
    assert estimate(position).best == "KH-4"
    won = parse_position(VARIANTS["kings"], " / ".join([*runs, "-", "-", "-"]))
    assert (estimate(won).share, estimate(won).best) == (1, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"samples": 0}, "samples must number from 1 to 100,000"),
        ({"samples": 100_001}, "samples must number"),
        ({"samples": 2.5}, "samples must number"),
        ({"seen": ["XX"]}, "Unknown card 'XX'"),
        ({"nodes": -1}, "node budget"),
        ({"seconds": math.nan}, "time budget"),
    ],
)
def test_a_bad_option_is_refused_with_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        estimate(positions("kings-deals")[0], **options)
