"""What a player is told of their finished game."""

from typing import Any

from rest_framework import serializers

from games.api.frames import FrameSerializer, frame_json
from games.frames import Frame
from games.models import Review, Verdict
from games.odds.marks import Mark
from games.reviews.asking import turning_point
from games.reviews.coaching import Weighing
from games.reviews.examining import FrameFinding
from games.reviews.scores import is_real_choice

NOT_EXAMINED = {"verdict": None, "better": None, "odds": None, "choice": None, "bad_luck": False}


class WeighingSerializer(serializers.Serializer[Any]):
    mark = serializers.ChoiceField(
        [mark.value for mark in Mark],
        help_text="`best` includes any move within the sampling error of the best choice.",
    )
    odds = serializers.FloatField(help_text="After the move, before any card that it turns up.")
    best_odds = serializers.FloatField(help_text="The same for the best choice.")
    best = serializers.ListField(
        child=serializers.CharField(), help_text="The best choice: any shuffles, then its move."
    )
    why = serializers.CharField(allow_null=True, help_text="How the better move differs.")


class ReviewFrameSerializer(FrameSerializer):
    verdict = serializers.ChoiceField(Verdict.values, allow_null=True)
    better = serializers.CharField(
        allow_null=True,
        help_text="If `action` threw the win away: the move, from the frame before, that kept it.",
    )
    odds = serializers.FloatField(
        allow_null=True, help_text="From the cards seen so far. Null where not estimated."
    )
    choice = WeighingSerializer(allow_null=True, help_text="If `action` was a real choice.")
    bad_luck = serializers.BooleanField(help_text="`action` was the best choice, and lost the win.")


class ScoresSerializer(serializers.Serializer[Any]):
    skill = serializers.IntegerField(
        allow_null=True,
        help_text="100 is the best choice every time, and 50 no better than chance. "
        "Null if the game was assisted or had no real choice.",
    )
    luck = serializers.IntegerField(
        allow_null=True, help_text="0 to 100, where 50 is even. Null if no unseen card turned up."
    )
    marks = serializers.DictField(
        child=serializers.IntegerField(), help_text="How many real choices had each mark."
    )
    raised = serializers.FloatField(help_text="The odds that turned cards added, in all.")
    lowered = serializers.FloatField(help_text="The odds that turned cards took away, in all.")
    sampled = serializers.BooleanField(help_text="Only some of a long game's moves were weighed.")


class ReviewStateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["working", "done", "secret"],
        help_text="Frames have verdicts once `done`. An open board is `secret` but to its winners.",
    )
    scores = ScoresSerializer(
        allow_null=True,
        help_text="Null while `working`. An old review is `done` before it has them: ask again.",
    )


class ReviewSerializer(ReviewStateSerializer):
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    turning_point = serializers.IntegerField(
        allow_null=True, help_text="The last frame whose action threw the win away."
    )
    frames = ReviewFrameSerializer(many=True)


def state_json(review: Review | None) -> dict[str, Any]:
    if review is None:
        return {"state": "secret", "scores": None}
    return {"state": "done" if review.findings else "working", "scores": review.scores}


def review_json(review: Review | None, frames: list[Frame]) -> dict[str, Any]:
    findings = review.findings if review else None
    return {
        **state_json(review),
        "done": len(frames) if findings else review.frames_done if review else 0,
        "total": len(frames),
        "turning_point": turning_point(findings or []),
        "frames": [
            frame_json(frame) | (_finding_json(findings[index]) if findings else NOT_EXAMINED)
            for index, frame in enumerate(frames)
        ],
    }


def weighing_json(weighing: Weighing) -> dict[str, Any]:
    return {name: value for name, value in weighing.items() if name not in ("given_up", "at_stake")}


def _finding_json(finding: FrameFinding) -> dict[str, Any]:
    choice = finding.get("choice") if is_real_choice(finding) else None
    return {
        "verdict": finding["verdict"],
        "better": finding["better"],
        "odds": finding.get("odds"),
        "choice": choice and weighing_json(choice),
        "bad_luck": bool(choice and finding["better"] and choice["mark"] == Mark.BEST),
    }
