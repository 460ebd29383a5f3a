"""The routes of puzzles. Until an answer is in, a reply holds only what the table shows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.conf import settings
from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PlayerView, PublicView
from accounts.models import Player
from config.base import fields
from config.base.api import Reply, ReplySerializer, endpoint
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit
from games.models import Game, in_words
from games.play.api import NEW_GAMES, GameSerializer, TableSerializer
from games.play.start import start_custom
from games.puzzles import tasks
from games.puzzles.answers import Outcome, find_puzzle, next_puzzle, rating_of, take_answer
from games.puzzles.choices import choice_made
from games.puzzles.models import PUZZLE_VARIANTS, Answer, Mistake, Puzzle, StoredChoice
from games.reviews.explanations import sentence
from games.rules import VARIANTS, Move, NotationError, Position, parse_move, player_view

MOST_MOVES = 200
# The profile's chart and its kinds of mistake go by this many of the latest answers.
RECENT_ANSWERS = 200
ROWS_AT_ONCE = 1000

ANSWERS = RateLimit("answers to puzzles", 300)


class Offer(NamedTuple):
    puzzle: Puzzle
    rating: float
    answered: bool


def _offer(puzzle: Puzzle, player: Player | None) -> Offer:
    answered = player is not None and player.puzzle_answers.filter(puzzle=puzzle).exists()
    return Offer(puzzle, rating_of(player).rating, answered)


class RatingField(serializers.IntegerField):
    def to_representation(self, value: float) -> int:
        return round(value)


class PuzzleSerializer(TableSerializer):
    id = serializers.CharField(source="puzzle.code")
    variant = serializers.ChoiceField(list(VARIANTS), source="puzzle.variant")
    own = serializers.BooleanField(help_text="A blunder of the caller's, which only they can open.")
    answered = serializers.BooleanField(help_text="The caller has answered it before.")
    rated = serializers.BooleanField(help_text="The caller's next answer to it will be rated.")
    rating = RatingField(help_text="The caller's.")

    def position_of(self, subject: Offer) -> Position:
        return subject.puzzle.start

    def get_own(self, offer: Offer) -> bool:
        return offer.puzzle.owner_id is not None

    def get_rated(self, offer: Offer) -> bool:
        return offer.puzzle.is_rated and not offer.answered


class NextPuzzleSerializer(serializers.Serializer[Any]):
    variant = fields.Choice(PUZZLE_VARIANTS)


class PuzzleWaitSerializer(ReplySerializer):
    detail = serializers.CharField()


class NextView(PublicView):
    @endpoint(
        {200: PuzzleSerializer, 202: PuzzleWaitSerializer},
        body=NextPuzzleSerializer,
        operation_id="puzzles_next",
    )
    def post(self, request: Request, body: dict[str, Any]) -> Offer | Reply:
        """The caller's puzzle, the same until it is answered. After a 202, ask again."""
        player = self.player_or_new_guest()
        puzzle = next_puzzle(player, body["variant"])
        tasks.wake_worker()
        if puzzle:
            return _offer(puzzle, player)
        if not settings.YUKON_FAIR_SHARE:
            raise ApiError(
                "no_puzzles", gettext("This site has no new puzzles for this game."), 409
            )
        return Reply(202, {"detail": gettext("A puzzle is being made. Ask again in a second.")})


class PuzzleView(PublicView):
    @endpoint(PuzzleSerializer)
    def get(self, request: Request, id: str) -> Offer:
        """The puzzle that a link names."""
        return _offer(find_puzzle(id, self.visitor), self.visitor)


class AnswerSerializer(serializers.Serializer[Any]):
    moves = serializers.ListField(
        child=fields.Text(max_length=16),
        help_text=f"Up to {MOST_MOVES}, ending at the first that makes progress.",
    )

    def validate_moves(self, moves: list[str]) -> list[Move]:
        if len(moves) > MOST_MOVES:
            raise serializers.ValidationError(
                gettext("An answer has at most %(limit)s moves.") % {"limit": MOST_MOVES}
            )
        try:
            return [parse_move(text) for text in moves]
        except NotationError as error:
            raise serializers.ValidationError(in_words(error)) from None


def _moves(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class OutcomeSerializer(ReplySerializer):
    right = serializers.BooleanField()
    choice = _moves("The caller's choice, in the fewest moves.")
    odds = serializers.FloatField(help_text="After the caller's choice.")
    best = _moves("The choice with the best odds. Others may be right too.")
    best_odds = serializers.FloatField()
    worse = _moves(
        "The caller's choice, if it was wrong. Otherwise the blunder that the puzzle came from, "
        "or the best of the wrong choices."
    )
    worse_odds = serializers.FloatField()
    reason = serializers.CharField(help_text="One sentence on how `worse` differs from the best.")
    rating = RatingField(help_text="The caller's, now.")
    change = serializers.IntegerField(
        allow_null=True, help_text="What this answer did to it. Null if it was not rated."
    )
    puzzle_rating = RatingField(allow_null=True, help_text="Null for the caller's own blunder.")


def _verdict(outcome: Outcome) -> dict[str, Any]:
    puzzle, choice = outcome.puzzle, outcome.choice
    best, worse = puzzle.stored_choices[0], _worse(outcome)
    assert worse["reason"]
    return {
        "right": choice["reason"] is None,
        "choice": choice["moves"],
        "odds": choice["odds"],
        "best": best["moves"],
        "best_odds": best["odds"],
        "worse": worse["moves"],
        "worse_odds": worse["odds"],
        "reason": sentence(worse["reason"]),
        "rating": outcome.rating,
        "change": outcome.change,
        "puzzle_rating": None if puzzle.owner_id else puzzle.rating,
    }


def _worse(outcome: Outcome) -> StoredChoice:
    puzzle = outcome.puzzle
    if outcome.choice["reason"]:
        return outcome.choice
    if puzzle.blunder:
        return choice_made(puzzle, [parse_move(puzzle.blunder)])
    return next(choice for choice in puzzle.stored_choices if choice["reason"])


class AnswerView(PublicView):
    @endpoint(OutcomeSerializer, body=AnswerSerializer, operation_id="puzzles_answer")
    def post(self, request: Request, id: str, body: dict[str, Any]) -> dict[str, Any]:
        """Only a player's first answer is rated, so it is safe to send again."""
        puzzle = find_puzzle(id, self.visitor)
        player = self.player_or_new_guest()
        ANSWERS.spend(player.pk)
        return _verdict(take_answer(player, puzzle, body["moves"]))


class PlayOutView(PlayerView):
    @endpoint({201: GameSerializer}, operation_id="puzzles_play")
    def post(self, request: Request, id: str) -> Game:
        """Start a game from an answered puzzle's position. It counts in no statistics."""
        puzzle = find_puzzle(id, self.player)
        if not self.player.puzzle_answers.filter(puzzle=puzzle).exists():
            raise ApiError("not_answered", gettext("Answer the puzzle first."), 409)
        NEW_GAMES.spend(self.player.pk)
        return start_custom(self.player, puzzle.variant, puzzle.position)


class RatingPointSerializer(ReplySerializer):
    at = serializers.DateTimeField()
    rating = RatingField()


class MistakeCountSerializer(ReplySerializer):
    mistake = serializers.ChoiceField(Mistake.values)
    count = serializers.IntegerField()


class PuzzleRecordSerializer(ReplySerializer):
    rating = RatingField()
    answered = serializers.IntegerField(help_text="Rated answers.")
    solved = serializers.IntegerField(help_text="Those that were right.")
    history = RatingPointSerializer(
        many=True, help_text=f"Oldest first. Up to {RECENT_ANSWERS}, spread over all answers."
    )
    mistakes = MistakeCountSerializer(
        many=True, help_text=f"In the last {RECENT_ANSWERS} answers, the commonest first."
    )


class RecordView(PublicView):
    @endpoint(PuzzleRecordSerializer, operation_id="puzzles_record")
    def get(self, request: Request) -> dict[str, Any]:
        """The caller's rating over time, and their mistakes."""
        own = rating_of(self.visitor)
        answers = self.visitor.puzzle_answers.all() if self.visitor else Answer.objects.none()
        recent = answers.order_by("-pk").values_list("mistake", flat=True)[:RECENT_ANSWERS]
        mistakes = Counter(filter(None, recent)).most_common()
        rated = list(answers.exclude(rating=None).order_by("-pk").values_list("pk", flat=True))
        shown = rated[:: len(rated) // RECENT_ANSWERS + 1]
        return {
            "rating": own.rating,
            "answered": own.answered,
            "solved": own.solved,
            "history": Answer.objects.filter(pk__in=shown).order_by("pk").values("at", "rating"),
            "mistakes": [{"mistake": mistake, "count": count} for mistake, count in mistakes],
        }


def exported_rating(player: Player) -> dict[str, Any] | None:
    own = rating_of(player)
    counts = {"answered": own.answered, "solved": own.solved}
    return own.strength._asdict() | counts if own.answered else None


def exported_answers(player: Player) -> Iterator[list[Any]]:
    """A batch at a time."""
    answers, last = player.puzzle_answers.select_related("puzzle").order_by("pk"), 0
    while batch := list(answers.filter(pk__gt=last)[:ROWS_AT_ONCE]):
        last = batch[-1].pk
        yield [
            {
                "puzzle": answer.puzzle.code,
                "variant": answer.puzzle.variant,
                "moves": answer.moves.split(),
                "right": not answer.mistake,
                "mistake": answer.mistake or None,
                "rating": answer.rating,
                "at": answer.at,
            }
            for answer in batch
        ]


def exported_blunders(player: Player) -> Iterator[list[Any]]:
    """A batch at a time."""
    puzzles, last = player.own_puzzles.defer("choices").order_by("pk"), 0
    while batch := list(puzzles.filter(pk__gt=last)[:ROWS_AT_ONCE]):
        last = batch[-1].pk
        yield [
            {
                "puzzle": puzzle.code,
                "variant": puzzle.variant,
                "position": player_view(puzzle.start),
                "blunder": puzzle.blunder,
                "due_at": puzzle.due_at,
            }
            for puzzle in batch
        ]


urlpatterns = [
    path("puzzles/next", NextView.as_view()),
    path("puzzles/record", RecordView.as_view()),
    path("puzzles/<str:id>", PuzzleView.as_view()),
    path("puzzles/<str:id>/answer", AnswerView.as_view()),
    path("puzzles/<str:id>/play", PlayOutView.as_view()),
]
