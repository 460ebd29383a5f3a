"""Seeded positions small enough for an unpruned search, and close to the edge of winnable."""

import random

from games.rules import DECK, VARIANTS, Position, deal_out, legal_moves, makes_progress, play
from games.rules.cards import SUITS, rank_of
from tests.support.positions import run_of


def puzzles(name, seed):
    variant, chance = VARIANTS[name], random.Random(seed)
    while True:
        yield from (tangled(variant, chance) for _ in range(2))
        yield from (crowded(variant, chance) for _ in range(4))
        if variant.hides_cards:  # random play wins the others
            yield from played_out(variant, chance)


def cards_in_play(variant, chance, most_home):
    home = {suit: chance.randint(0, most_home) * variant.has_foundations for suit in SUITS}
    return [card for card in DECK if rank_of(card) >= home[card[1]]]


def with_face_down(variant, piles, chance, share):
    """About this share of the piles hide some cards, if the variant does."""
    face_down = tuple(
        chance.randrange(len(pile)) if pile and chance.random() < share * variant.hides_cards else 0
        for pile in piles
    )
    return Position(variant, tuple(map(tuple, piles)), face_down)


def tangled(variant, chance):
    """Sorted runs, cut up and stacked at random, so that many twins are already settled."""
    piles = [[] for _ in range(7)]
    cards = cards_in_play(variant, chance, chance.choice((0, 2, 8)))
    chance.shuffle(cards)
    for card in sorted(cards, key=lambda card: -rank_of(card)):
        takers = [pile for pile in piles if pile and variant.builds_on(card, pile[-1])]
        (takers[0] if takers else min(piles, key=len)).append(card)
    for _ in range(chance.randint(6, 20)):
        source = chance.choice([pile for pile in piles if pile])
        target = min(piles, key=len) if chance.random() < 0.5 else chance.choice(piles)
        height = chance.randrange(len(source))
        run, source[height:] = source[height:], []
        target += run
    return with_face_down(variant, piles, chance, share=0.1)


def crowded(variant, chance):
    """Few cards in no order, with no pile empty."""
    cards = cards_in_play(variant, chance, 11)
    chance.shuffle(cards)
    piles = [[card] for card in cards[:7]]
    for card in cards[7:]:
        chance.choice(piles).append(card)
    return with_face_down(variant, piles, chance, share=0.8)


def played_out(variant, chance):
    """Some positions of a real deal, shortly before random play ran out of progress."""
    game = [deal_out(variant, chance.sample(DECK, len(DECK)))]
    while len(game) < 60 and (
        moves := [move for move in legal_moves(game[-1]) if makes_progress(game[-1], move)]
    ):
        game.append(play(game[-1], chance.choice(sorted(moves))))
    return game[-12::3]


def twin_kings(seed):
    """Yukon Kings with no pile empty, where one King fills a pile and its twin lies on an Ace.

    That Ace rides on the rest of the first King's run, which can go back only if the solver knows
    that either twin may be the one on the table. The other two runs are cut up to get in the way.
    """
    variant, chance = VARIANTS["kings"], random.Random(seed)
    while True:
        colours = chance.sample(["CS", "DH"], 2)
        (one, twin), (other, last) = (chance.sample(suits, 2) for suits in colours)
        run, twin_run = run_of(one, other).split(), run_of(twin, last).split()
        *third, ace = run_of(other, one).split()
        pieces = [third, run_of(last, twin).split()]
        while len(pieces) < 9:
            piece = max(chance.sample(pieces, 2), key=len)
            if len(piece) > 1:
                height = chance.randrange(1, len(piece))
                pieces.append(piece[height:])
                del piece[height:]
        chance.shuffle(pieces)
        piles, height = pieces[:6], chance.randrange(1, len(run))
        piles[0] += [*run[height:], ace, *twin_run]
        for piece in pieces[6:]:
            on_aces = [pile for pile in piles if rank_of(pile[-1]) == 0]
            chance.choice(on_aces or piles).extend(piece)
        piles.append(run[:height])
        chance.shuffle(piles)
        yield Position(variant, tuple(map(tuple, piles)))
