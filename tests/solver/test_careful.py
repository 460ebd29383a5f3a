import random
from itertools import permutations

import pytest

from games.rules import VARIANTS, parse_move, parse_position, play
from games.rules.moves import Impasse, way_forward
from solver import fair_tries, fairness, is_fair, play_carefully
from tests.solver.answers import hidden_cards, positions, rearranged, wins

# Either King can take the empty pile, and only the one that lies on the Six wins.
GUESS = "{} | KS / {} | KC / - / 7C / 8C / JC TC / QS QC"


def game(position, **options):
    options = {"seconds": None} | options
    return play_carefully(position.variant.name, position.piles, position.face_down, **options)


def fair(position, seconds=None):
    return is_fair(position.variant.name, position.piles, position.face_down, seconds=seconds)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kings-deals", "hard-deals"])
def test_a_line_is_legal_and_ends_in_a_win_or_with_no_progress_left(name):
    outcomes = set()
    for position in positions(name, "winnable")[:10]:
        played = game(position)
        for move in played.line:
            position = play(position, parse_move(move))
        assert position.is_won == (played.outcome == "won")
        assert position.is_won or isinstance(way_forward(position, cap=5000), Impasse)
        outcomes.add(played.outcome)
    assert outcomes == {"won", "lost"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kings-deals", "hard-deals"])
def test_no_card_changes_a_move_before_it_turns_up(name):
    chance = random.Random(1)
    for deal in positions(name, "winnable")[:4]:
        line, position = game(deal).line, deal
        for made, move in enumerate(line, 1):  # noqa: B007
            unseen = hidden_cards(position)
            position = play(position, parse_move(move))
            if len(hidden_cards(position)) < 15:
                break
        other = rearranged(deal, unseen, chance.sample(unseen, len(unseen)))
        assert game(other).line[:made] == line[:made]


def test_a_deal_that_needs_a_guess_is_not_fair_whichever_guess_is_right():
    ways = [
        parse_position(VARIANTS["hard"], GUESS.format(*cards))
        for cards in permutations(["6C", "9C"])
    ]
    for seed in range(5):
        assert sorted(game(way, seed=seed).outcome for way in ways) == ["lost", "won"]
    assert not any(map(fair, ways))


@pytest.mark.parametrize("name", ["kings-deals", "hard-deals", "medium-traps"])
def test_a_lost_deal_is_not_fair(name):
    assert not any(map(fair, positions(name, "lost")[:20]))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["medium-deals", "easy-deals"])
def test_a_winnable_deal_with_no_face_down_card_is_fair_and_is_won(name):
    for deal in positions(name, "winnable")[:10]:
        assert fair(deal)
        assert wins(deal, game(deal).line)


@pytest.mark.slow
def test_a_seed_repeats_a_game_and_another_may_differ():
    deal = positions("kings-deals", "winnable")[0]
    assert game(deal, seed=5) == game(deal, seed=5)
    assert len({game(deal, seed=seed).line for seed in (-1, 0, 1, 2**70 + 2)}) > 1


def test_with_no_time_a_game_is_unfinished_and_no_deal_is_fair():
    deal = positions("medium-deals", "winnable")[0]
    assert game(deal, seconds=0).outcome == "unfinished"
    assert not fair(deal, seconds=0)


def test_a_try_that_needs_too_many_nodes_counts_as_lost(monkeypatch):
    deal = positions("medium-deals", "winnable")[0]
    assert fair(deal)
    monkeypatch.setattr(fairness, "NODES_A_TRY", 1)
    assert not fair(deal)
    assert list(fair_tries("medium", deal.piles, deal.face_down)) == [False]
