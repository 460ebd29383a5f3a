from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import (
    DECK,
    VARIANTS,
    IllegalMoveError,
    Move,
    NotationError,
    deal_out,
    how_far,
    legal_moves,
    makes_progress,
    parse_move,
    parse_position,
    play,
    player_view,
)
from games.rules.actions import Trail, parse_action
from games.rules.cards import RANKS, SUITS
from tests.support.positions import face_down_cards


@st.composite
def trails(draw):
    """A deal after up to 80 random moves."""
    random = draw(st.randoms(use_true_random=True))
    variant = VARIANTS[draw(st.sampled_from(list(VARIANTS)))]
    trail = Trail(deal_out(variant, random.sample(DECK, len(DECK))))
    for _ in range(draw(st.integers(0, 80))):
        if moves := list(legal_moves(trail.position)):
            trail = trail.play(random.choice(moves))
    return trail


@given(trails())
def test_cards_are_conserved(trail):
    position = trail.position
    home = [
        rank + suit
        for suit, count in zip(SUITS, position.foundations, strict=True)
        for rank in RANKS[:count]
    ]
    assert sorted([*home, *(card for pile in position.piles for card in pile)]) == sorted(DECK)


@given(trails())
def test_undo_inverts_every_move_and_redo_repeats_it(trail):
    for move in legal_moves(trail.position):
        after = trail.play(move)
        assert after.undo().position == trail.position
        assert after.undo().redo() == after


@given(trails())
def test_notation_round_trips(trail):
    position = trail.position
    assert parse_position(position.variant, str(position)) == position
    assert all(parse_move(str(move)) == move for move in legal_moves(position))


@settings(max_examples=40)
@given(trails())
def test_exactly_the_listed_moves_can_be_played(trail):
    playable = set()
    for move in (Move(card, target) for card in DECK for target in range(8)):
        with suppress(IllegalMoveError):
            play(trail.position, move)
            playable.add(move)
    assert playable == set(legal_moves(trail.position))


@given(trails())
def test_progress_is_a_move_that_no_move_takes_back(trail):
    position = trail.position
    for move in legal_moves(position):
        after = play(position, move)
        taken_back = any(play(after, reply) == position for reply in legal_moves(after))
        assert makes_progress(position, move) == (not taken_back)


@given(trails(), st.randoms(use_true_random=True))
def test_no_move_lowers_how_far_and_no_face_down_card_changes_it(trail, random):
    start, position = trail.undo(trail.depth).position, trail.position
    now = how_far(start, position)
    assert how_far(start, start) == 0
    assert all(how_far(start, play(position, move)) >= now for move in legal_moves(position))

    hidden = sorted(face_down_cards(str(position)))
    swaps = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    text = " ".join(swaps.get(word, word) for word in str(position).split())
    assert how_far(start, parse_position(position.variant, text)) == now


@given(trails())
def test_the_players_view_hides_exactly_the_face_down_cards(trail):
    hidden = face_down_cards(str(trail.position))
    expected = ["??" if word in hidden else word for word in str(trail.position).split()]
    assert player_view(trail.position).split() == expected


NEAR_NOTATION = st.lists(st.sampled_from([*DECK[:4], *"/|- ", "??", "undo:", "9" * 5000, "²"]))


@given(st.binary().map(lambda raw: raw.decode("latin-1")) | st.text() | NEAR_NOTATION.map("".join))
def test_any_text_is_read_faithfully_or_refused_in_one_short_line(text):
    for read in (parse_action, lambda text: parse_position(VARIANTS["hard"], text)):
        try:
            value = read(text)
        except NotationError as error:
            message = str(error)
            assert message.isprintable()
            assert len(message) < 600
        else:
            assert read(str(value)) == value
