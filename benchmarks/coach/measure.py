"""Reviews the games of three programs, and checks the marks against ten times as many worlds."""

import random
import time
from collections import defaultdict
from itertools import count
from statistics import quantiles

from benchmarks.coach.players import HIDING_VARIANTS, PLAYERS, winnable_deals
from games import engine
from games.frames import Frame, line_frames
from games.help.odds import SAMPLES, SLIP_FROM, judge
from games.models import Deal
from games.reviews.analysis import Examination, FrameFinding, is_real_choice, score
from games.rules import Move

CHECKED_A_GAME = 2


def report(deals: int, seed: int) -> None:
    dice, deal_ids = random.Random(seed), count(1)
    costs: dict[str, list[float]] = defaultdict(list)
    print(f"{'':<16}{'won':>4}{'skill':>14}{'luck':>14}{'CPU s':>8}{'most':>6}")
    for variant in HIDING_VARIANTS:
        starts = list(winnable_deals(variant, deals, dice))
        for name, player in PLAYERS.items():
            skills, lucks, seconds, wins = [], [], [], 0
            for start in starts:
                frames = line_frames(start, player(start, dice))
                began = time.process_time()
                findings = _review(Deal(pk=next(deal_ids)), frames)
                seconds.append(time.process_time() - began)
                scores = score(frames, findings, sampled=False)
                skills += [] if scores["skill"] is None else [scores["skill"]]
                lucks += [] if scores["luck"] is None else [scores["luck"]]
                wins += frames[-1].position.is_won
                for mark, cost in _look_closer(frames, findings, dice):
                    costs[mark].append(cost)
            cpu = f"{quantiles(seconds)[1]:>8.2f}{max(seconds):>6.2f}"
            print(f"{variant:<8}{name:<8}{wins:>4}{_spread(skills)}{_spread(lucks)}{cpu}")

    print(f"\n{'mark':<8}{'checked':>8}{'cost nothing':>14}{'cost a slip or more':>21}")
    for mark, found in sorted(costs.items()):
        free, dear = sum(not cost for cost in found), sum(cost >= SLIP_FROM for cost in found)
        print(f"{mark:<8}{len(found):>8}{free:>14}{dear:>21}")


def _review(deal: Deal, frames: list[Frame]) -> list[FrameFinding]:
    examination = Examination(deal, frames, [])
    while not examination.is_done:
        examination.examine_next()
    return examination.conclude()


def _look_closer(
    frames: list[Frame], findings: list[FrameFinding], dice: random.Random
) -> list[tuple[str, float]]:
    """The mark of some of a game's real choices, and what each gave up in other worlds."""
    real = [index for index, finding in enumerate(findings) if is_real_choice(finding)]
    checked = []
    for index in dice.sample(real, min(CHECKED_A_GAME, len(real))):
        position, move = frames[index - 1].position, frames[index].action
        odds = engine.odds(position, samples=10 * SAMPLES, seed=1, seconds=None)
        choice = findings[index].get("choice")
        if choice and isinstance(move, Move) and (judged := judge(odds, position, move)):
            checked.append((choice["mark"], judged.given_up))
    return checked


def _spread(values: list[int]) -> str:
    """The median, and the quartiles. A short game has no score, so there may be too few."""
    if len(values) < 2:
        return f"{'-':>14}"
    low, middle, high = quantiles(values, method="inclusive")
    return f"{f'{middle:.0f} ({low:.0f}-{high:.0f})':>14}"
