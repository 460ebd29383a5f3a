"""The routes of a finished game's review, its solution, and trying another move."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.urls import path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request

from accounts.models import Player
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit
from games.engine import Odds
from games.frames import CACHED_FROM_ACTIONS, Frame, game_frames, line_frames
from games.help.odds import Mark, estimate_within
from games.help.tasks import LONG_SEARCHES
from games.models import Game, Review, Verdict, in_words
from games.play.actions import own_game
from games.play.api import FrameSerializer, FramesSerializer, OwnerView
from games.reviews.analysis import (
    NODES_PER_POSITION,
    FrameFinding,
    Scores,
    Weighing,
    is_real_choice,
    weigh,
    winning_line,
)
from games.reviews.explanations import explain
from games.reviews.tasks import is_withheld, request_review
from games.rules import (
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    makes_progress,
    parse_move,
    play,
)
from games.rules.actions import Action
from games.rules.position import Sight

LONG_REVIEWS = RateLimit("looks at the review of a long game", 240)
MOST_MOVES_A_TRY = 100

# For each estimate of a try.
LONGEST_SECONDS = 2.0


class Explained(Weighing):
    why: str | None


def _explained(weighing: Weighing, sight: Sight, move: Move) -> Explained:
    """The words are not stored with a review, so that old reviews get today's."""
    best = [parse_move(text) for text in weighing["best"]]
    why = None if weighing["mark"] == Mark.BEST else explain(sight, best, move)
    return {**weighing, "why": why}


class WeighingSerializer(ReplySerializer):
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


class ReviewedFrame(NamedTuple):
    """A frame and what is shown of its finding, which is nothing until the review is done."""

    position: Position
    action: Action | None
    at_ms: int | None
    verdict: str | None = None
    better: str | None = None
    odds: float | None = None
    choice: Explained | None = None

    @property
    def bad_luck(self) -> bool:
        return bool(self.choice and self.better and self.choice["mark"] == Mark.BEST)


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


class ScoresSerializer(ReplySerializer):
    skill = serializers.IntegerField(
        allow_null=True,
        help_text="100 is the best choice every time, and 50 no better than chance. "
        "Null if the game was assisted, had under 10 moves or had no real choice.",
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


class Report(NamedTuple):
    review: Review | None
    """None while it is withheld."""
    frames: Sequence[Frame] = ()

    @property
    def findings(self) -> list[FrameFinding]:
        return (self.review.findings if self.review else None) or []


class ReviewStateSerializer(ReplySerializer):
    state = serializers.ChoiceField(
        ["working", "done", "secret"],
        help_text="Frames have verdicts once `done`. An open board is `secret` but to its winners.",
    )
    scores = ScoresSerializer(
        allow_null=True,
        help_text="Null while `working`. An old review is `done` before it has them: ask again.",
    )

    def get_state(self, report: Report) -> str:
        return "secret" if report.review is None else "done" if report.findings else "working"

    def get_scores(self, report: Report) -> Scores | None:
        return report.review.scores if report.review else None


class ReviewSerializer(ReviewStateSerializer):
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    turning_point = serializers.IntegerField(
        allow_null=True, help_text="The last frame whose action threw the win away."
    )
    frames = ReviewFrameSerializer(many=True)

    def get_done(self, report: Report) -> int:
        if report.findings:
            return len(report.frames)
        return report.review.frames_done if report.review else 0

    def get_total(self, report: Report) -> int:
        return len(report.frames)

    def get_turning_point(self, report: Report) -> int | None:
        mistakes = [index for index, finding in enumerate(report.findings) if finding["better"]]
        return mistakes[-1] if mistakes else None

    def get_frames(self, report: Report) -> Iterator[ReviewedFrame]:
        findings = report.findings
        for index, frame in enumerate(report.frames):
            shown = frame.position, frame.action, frame.at_ms
            if not findings:
                yield ReviewedFrame(*shown)
                continue
            found = findings[index]
            weighing, choice = found.get("choice"), None
            if weighing and is_real_choice(found) and isinstance(frame.action, Move):
                sight = report.frames[index - 1].sight
                choice = _explained(weighing, sight, frame.action)
            yield ReviewedFrame(
                *shown, found["verdict"], found["better"], found.get("odds"), choice
            )


class SolutionQuerySerializer(serializers.Serializer[Any]):
    frame = serializers.IntegerField(min_value=0, default=0)


class TrySerializer(serializers.Serializer[Any]):
    frame = fields.Integer(min_value=0, help_text="The frame to move from.")
    moves = serializers.ListField(
        child=fields.Text(trim_whitespace=False),
        min_length=1,
        max_length=MOST_MOVES_A_TRY,
        help_text="Any shuffles, and then one move that makes progress.",
    )

    def validate_moves(self, moves: list[str]) -> list[Move]:
        try:
            return [parse_move(move) for move in moves]
        except NotationError as error:
            raise ApiError("malformed_action", in_words(error)) from None


@method_decorator(gzip_page, name="dispatch")
class ReviewView(OwnerView):
    @endpoint(ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Report:
        """A finished game, frame by frame. Ask again while it is `working`."""
        game = _finished_game(self.player, id)
        if game.version >= CACHED_FROM_ACTIONS:
            LONG_REVIEWS.spend(self.player.pk)
        review = request_review(game, Review.Waiting.OPENED)
        return Report(review, game_frames(game))


class ScoresView(OwnerView):
    @endpoint(ReviewStateSerializer)
    def get(self, request: Request, id: UUID) -> Report:
        """A finished game's skill and luck, without its frames. Ask again until they come."""
        game = _finished_game(self.player, id)
        return Report(request_review(game, Review.Waiting.FOR_SCORES))


class TryView(OwnerView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Find the game before the body is validated, so that other players always get 404."""
        super().initial(request, *args, **kwargs)
        self.game = _finished_game(self.player, kwargs["id"])

    @endpoint(WeighingSerializer, body=TrySerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> Explained:
        """Weigh another move from one frame of a finished game's review. It changes nothing."""
        LONG_SEARCHES.spend(self.player.pk)
        return try_again(self.game, body["frame"], body["moves"])


@method_decorator(gzip_page, name="dispatch")
class SolutionView(OwnerView):
    @endpoint(FramesSerializer, query=SolutionQuerySerializer)
    def get(self, request: Request, id: UUID, query: dict[str, Any]) -> dict[str, list[Frame]]:
        """A win from one frame of a finished game's review."""
        game = _finished_game(self.player, id)
        LONG_SEARCHES.spend(self.player.pk)
        return {"frames": solution_from(game, query["frame"])}


def _finished_game(player: Player, game_id: UUID) -> Game:
    game = own_game(player, game_id)
    if not game.is_over:
        raise ApiError(
            "game_in_play", gettext("A game can be reviewed once it is won or resigned."), 409
        )
    return game


def frames_from(game: Game, frame_index: int) -> list[Frame]:
    """The frames from this one on. Raises ApiError if the solution is secret."""
    if is_withheld(game):
        raise ApiError(
            "board_open", gettext("The solution is secret until this board closes."), 403
        )
    frames = game_frames(game)
    if frame_index >= len(frames):
        raise ApiError(
            "invalid_request",
            "frame: " + gettext("This game has frames 0 to %(last)s.") % {"last": len(frames) - 1},
        )
    # This counts as opening the review, so later wins on the deal are listed as after help.
    request_review(game, Review.Waiting.OPENED)
    return frames[frame_index:]


def solution_from(game: Game, frame_index: int) -> list[Frame]:
    position = frames_from(game, frame_index)[0].position
    finding = winning_line(game.deal, position, NODES_PER_POSITION)
    if finding.verdict == Verdict.LOST:
        raise ApiError("no_solution", gettext("This position cannot be won."), 409)
    if finding.verdict == Verdict.UNKNOWN:
        raise ApiError("no_solution", gettext("The coach cannot tell how to win from here."), 409)
    return line_frames(position, finding.line)


def try_again(game: Game, frame_index: int, moves: Sequence[Move]) -> Explained:
    """Weigh the last of `moves`, made from a frame after the shuffles that come before it.

    If it is as good as the best, `why` says how it differs from a worse move in the game.
    """
    frames = frames_from(game, frame_index)
    start = sight = frames[0].sight
    for number, move in enumerate(moves, 1):
        try:
            after = play(sight.position, move)
        except IllegalMoveError as error:
            raise ApiError("illegal_move", in_words(error)) from None
        if makes_progress(sight.position, move) != (number == len(moves)):
            detail = "moves: " + gettext("The last move must make progress, and no other may.")
            raise ApiError("invalid_request", detail)
        if number < len(moves):
            sight = sight.at(after)
    weighing = weigh(_odds(game, sight), sight, moves[-1])
    if weighing is None:
        raise ApiError("no_odds", gettext("The coach cannot judge this move."), 409)
    tried = _explained(weighing, sight, moves[-1])
    made = frames[1].action if frames[1:] else None
    if weighing["mark"] == Mark.BEST and isinstance(made, Move):
        first_try = weigh(_odds(game, start), start, made)
        if first_try and first_try["mark"] != Mark.BEST:
            tried["why"] = explain(start, moves, made)
    return tried


def _odds(game: Game, sight: Sight) -> Odds:
    """The same odds as the review's, so that the marks agree. Partial ones are refused."""
    odds, is_whole = estimate_within(game.deal_id, sight, LONGEST_SECONDS)
    if not is_whole:
        raise ApiError("no_odds", gettext("The coach could not judge this move in time."), 409)
    return odds


urlpatterns = [
    path("games/<uuid:id>/scores", ScoresView.as_view()),
    path("games/<uuid:id>/try", TryView.as_view()),
    path("games/<uuid:id>/review", ReviewView.as_view()),
    path("games/<uuid:id>/solution", SolutionView.as_view()),
]
