"""A game's skill and luck, each from 0 to 100, from the findings of its frames."""

from collections import Counter
from typing import TypedDict

from games.frames import Frame
from games.reviews.examining import FrameFinding


class Scores(TypedDict):
    skill: int | None
    luck: int | None
    marks: dict[str, int]
    raised: float
    lowered: float
    sampled: bool


def score(frames: list[Frame], findings: list[FrameFinding], sampled: bool) -> Scores:
    """Skill is 100 for the best choice every time, and 50 for no better than choosing at random.

    Luck is 50 if the cards that turned up raised the odds as much as they lowered them.
    """
    choices = {}
    surprises = []
    for before, frame, finding in zip(frames, frames[1:], findings[1:], strict=False):
        if not (weighing := finding.get("choice")):
            continue
        if is_real_choice(finding):
            # A choice made again, with nothing learned in between, counts once.
            choices[before.sight, frame.action] = weighing
        odds = finding.get("odds")
        if odds is not None and len(before.sight.unseen - frame.sight.unseen) == 1:
            surprises.append(odds - weighing["odds"])

    given_up = sum(choice["given_up"] for choice in choices.values())
    at_stake = sum(choice["at_stake"] for choice in choices.values())
    raised = sum(change for change in surprises if change > 0)
    lowered = -sum(change for change in surprises if change < 0)
    # Small swings alone make for neither great luck nor terrible luck.
    luck = 50 + 50 * (raised - lowered) / max(raised + lowered, 1)
    return Scores(
        skill=round(100 * at_stake / (at_stake + given_up)) if at_stake else None,
        luck=round(luck) if surprises else None,
        marks=Counter(choice["mark"] for choice in choices.values()),
        raised=round(raised, 5),
        lowered=round(lowered, 5),
        sampled=sampled,
    )


def is_real_choice(finding: FrameFinding) -> bool:
    """Some choice was clearly worse than another, or this one lost the win."""
    weighing = finding.get("choice")
    return weighing is not None and bool(weighing["at_stake"] or finding["better"])
