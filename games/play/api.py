"""The routes of a game, and the one place that decides what its player sees of it."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Case, F, Q, When
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView, PublicView
from accounts.guests import expect_caller
from accounts.models import Player
from config.base import fields
from config.base.api import ErrorSerializer, ReplySerializer, endpoint, serialize
from config.base.errors import ApiError, not_found
from config.base.fields import PageQuerySerializer, page_slice
from config.base.rate_limits import RateLimit, network_of
from games.frames import Point, in_batches, progress_of
from games.log import read_log
from games.models import MODE_RULES, Game, Grade, Mode, in_words
from games.play import start
from games.play.actions import NO_SUCH_GAME, GameError, act, own_game, read_for_action
from games.play.times import NO_TIME_HELP, NoTime, with_no_time
from games.rules import VARIANTS, NotationError, Position, player_view
from games.rules.actions import parse_action
from games.rules.moves import can_finish


class TableSerializer(ReplySerializer):
    position = serializers.CharField(help_text="Face-down cards are ??.")
    foundations = serializers.ListField(
        child=serializers.IntegerField(), help_text="Cards home, in the suit order C, D, H, S."
    )

    def position_of(self, subject: Any) -> Position:
        position: Position = subject.position
        return position

    def get_position(self, subject: Any) -> str:
        return player_view(self.position_of(subject))

    def get_foundations(self, subject: Any) -> list[int]:
        return self.position_of(subject).foundations


class BoardNameSerializer(ReplySerializer):
    date = serializers.DateField()
    variant = serializers.ChoiceField(list(VARIANTS))


class BaseGameSerializer(ReplySerializer):
    id = serializers.UUIDField()
    variant = serializers.ChoiceField(list(VARIANTS))
    mode = serializers.ChoiceField(Mode.values, help_text="`custom` is a typed-in position.")
    status = serializers.ChoiceField(Game.Status.values)
    version = serializers.IntegerField(help_text="The number of actions in the log.")
    paused = serializers.BooleanField()
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    breaks = serializers.IntegerField(help_text="How many were taken. Each adds 20 seconds.")
    max_breaks = serializers.IntegerField(source="rules.max_breaks")
    how_far = serializers.IntegerField(help_text="0 at the deal, and 100 at a win and only then.")
    furthest = serializers.IntegerField(help_text="The highest that `how_far` has been.")
    assisted = serializers.BooleanField()
    skill = serializers.IntegerField(
        allow_null=True, help_text="0 to 100, once reviewed. An assisted or short game has none."
    )
    elapsed_ms = serializers.IntegerField()
    started_at = serializers.DateTimeField()
    deal = serializers.CharField(allow_null=True, help_text="The deal's code, if it can be shared.")
    offline = serializers.BooleanField(help_text="Played offline, on a deal that the device held.")
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    winnable = serializers.BooleanField(help_text="Dealt as proved winnable.")
    fair = serializers.BooleanField(help_text="A program that never peeks wins it reliably.")
    timed = serializers.BooleanField(
        source="is_timed", help_text="It cannot be paused, as on an open daily board."
    )
    ms_left = serializers.IntegerField(
        allow_null=True, help_text="Until a timed game's deadline. Null for any other."
    )
    may_resign = serializers.BooleanField()
    may_get_help = serializers.BooleanField()
    daily = BoardNameSerializer(allow_null=True)

    def get_deal(self, game: Game) -> str | None:
        return None if game.deal.is_secret() or game.mode == Mode.OFFLINE else game.deal.code

    def get_ms_left(self, game: Game) -> int | None:
        now = timezone.now()
        if not game.limited_until or not game.is_timed(now):
            return None
        return int((game.limited_until - now).total_seconds() * 1000)

    def get_offline(self, game: Game) -> bool:
        return game.mode == Mode.OFFLINE

    def get_grade(self, game: Game) -> str | None:
        return game.deal.grade if game.winnable else None

    def get_fair(self, game: Game) -> bool:
        return game.winnable and game.deal.fair

    def get_daily(self, game: Game) -> dict[str, Any] | None:
        board = {"date": game.board_date, "variant": game.variant}
        return board if game.mode == Mode.DAILY else None


class GameSerializer(BaseGameSerializer, TableSerializer):
    stuck = serializers.BooleanField()
    circling = serializers.BooleanField()
    can_finish = serializers.BooleanField(help_text="Whether `finish` would win.")
    trail = serializers.CharField(
        source="steps",
        allow_blank=True,
        help_text="The moves that undo and redo walk through, five characters each: source "
        "pile, target pile or foundation suit (cdhs), number of cards (two digits), and + if "
        "a card turned up, else a full stop.",
    )
    depth = serializers.IntegerField(help_text="How many of the trail's moves have been played.")

    def position_of(self, subject: Game) -> Position:
        return subject.trail.position

    def get_can_finish(self, game: Game) -> bool:
        return not game.is_over and can_finish(game.trail.position)


class FrameSerializer(TableSerializer):
    action = serializers.CharField(allow_null=True, help_text="What led here; null at the start.")
    at_ms = serializers.IntegerField(allow_null=True, help_text="Null in the solver's line.")


class FramesSerializer(ReplySerializer):
    frames = FrameSerializer(many=True)


class GameErrorSerializer(ErrorSerializer):
    index = serializers.IntegerField(required=False, help_text="The action that was refused.")
    game = GameSerializer(required=False)


GAME_ERRORS = {400: GameErrorSerializer, 409: GameErrorSerializer}


class OwnerView(PlayerView):
    """A view of one of the caller's games."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, GameError):
            exc.extra["game"] = serialize(GameSerializer, exc.game)
        return super().handle_exception(exc)


NEW_GAMES = RateLimit("new games", 120)

# A game that cannot be paused has begun, since its clock runs.
_UNTOUCHED = Q(moves=0, mode__in=[mode for mode, rules in MODE_RULES.items() if rules.may_pause])
ORDERS: dict[str, tuple[Any, ...]] = {
    "newest": ("-started_at", "pk"),
    "played": (Case(When(_UNTOUCHED, then=1), default=0), "-acted_at", "pk"),
}


class NewGameSerializer(serializers.Serializer[Any]):
    variant = fields.Choice(list(VARIANTS))
    winnable = fields.Boolean(required=False)
    grade = fields.Choice(
        Grade.values, required=False, help_text="With `winnable`. Ungraded variants ignore it."
    )
    fair = fields.Boolean(
        required=False,
        help_text="A winnable deal that needs no guess, if one is ready. The game's `fair` tells.",
    )
    deal = fields.Text(required=False, max_length=64, help_text="A deal's code.")
    position = fields.Text(required=False, max_length=2000)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("fair") and not attrs.setdefault("winnable", True):
            raise serializers.ValidationError(
                {"fair": gettext("A deal that needs no guessing is always winnable.")}
            )
        if sum(bool(attrs.get(name)) for name in ("winnable", "deal", "position")) > 1:
            raise serializers.ValidationError(
                gettext("Give only one of winnable, deal and position.")
            )
        if "grade" in attrs and not attrs.get("winnable"):
            raise serializers.ValidationError(
                {"grade": gettext("Only a winnable deal has a difficulty.")}
            )
        return attrs


class GameQuerySerializer(PageQuerySerializer):
    status = serializers.ChoiceField(Game.Status.values, required=False)
    variant = serializers.ChoiceField(list(VARIANTS), required=False)
    order = serializers.ChoiceField(
        list(ORDERS),
        default="newest",
        help_text="`played` puts the last played first, and deals with no move made last.",
    )


class GameSummarySerializer(BaseGameSerializer):
    no_time = serializers.ChoiceField(NoTime.values, allow_null=True, help_text=NO_TIME_HELP)


class GamePageSerializer(ReplySerializer):
    count = serializers.IntegerField()
    results = GameSummarySerializer(many=True)


class GamesView(PublicView):
    @endpoint(GamePageSerializer, query=GameQuerySerializer, operation_id="games_list")
    def get(self, request: Request, query: dict[str, Any]) -> dict[str, object]:
        """The caller's games, newest first unless another order is asked for."""
        games = self.visitor.games.all() if self.visitor else Game.objects.none()
        games = games.filter(**{name: query[name] for name in query.keys() & {"status", "variant"}})
        page = games.select_related("deal").order_by(*ORDERS[query["order"]])[page_slice(query)]
        return {"count": games.count(), "results": with_no_time(list(page))}

    @endpoint({201: GameSerializer}, body=NewGameSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> Game:
        """Start a game. A caller who is not known yet becomes a guest."""
        player = self.player_or_new_guest()
        NEW_GAMES.spend(player.pk)
        return _start(player, body, network_of(self.http_request))


def _start(player: Player, options: dict[str, Any], address: str) -> Game:
    variant = options["variant"]
    if "deal" in options:
        return start.start_shared(player, variant, options["deal"])
    if "position" in options:
        return start.start_custom(player, variant, options["position"])
    if options.get("winnable"):
        grade, fair = options.get("grade", ""), options.get("fair", False)
        return start.start_winnable(player, variant, grade, fair, address)
    return start.start_shuffle(player, variant)


class GameView(OwnerView):
    @endpoint(GameSerializer)
    def get(self, request: Request, id: UUID) -> Game:
        """One of the caller's games."""
        return own_game(self.player, id)


MAX_ACTIONS_PER_REQUEST = 200
MAX_AGO_MS = 365 * 24 * 3600 * 1000
# The limit on requests bounds the few moves that the page sends together.
SMALL_BATCH = 5
BATCHED_ACTIONS = RateLimit("actions in batches", 2400)
BATCHED_GUEST_ACTIONS = RateLimit("actions in batches from one address's guests", 12_000)


class ActionListField(serializers.ListField):
    child = fields.Text(trim_whitespace=False)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > MAX_ACTIONS_PER_REQUEST:
            detail = gettext("A request may hold at most %(limit)s actions.") % {
                "limit": MAX_ACTIONS_PER_REQUEST
            }
            raise ApiError("too_many_actions", detail)
        try:
            return [parse_action(text) for text in super().to_internal_value(data)]
        except NotationError as error:
            raise ApiError("malformed_action", in_words(error)) from None


class ActionsSerializer(serializers.Serializer[Any]):
    version = fields.Integer(min_value=0, help_text="The version that the first action follows.")
    actions = ActionListField(max_length=MAX_ACTIONS_PER_REQUEST)
    ago_ms = serializers.ListField(
        child=fields.Integer(min_value=0),
        required=False,
        help_text="For each action, how long before this request it was made. None counts as "
        "earlier than the action before it. In a timed game they date moves only for replays and "
        "pace bars, and never before the previous request.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "ago_ms" in attrs and len(attrs["ago_ms"]) != len(attrs["actions"]):
            raise serializers.ValidationError(
                {"ago_ms": gettext("Give one number for each action.")}
            )
        return attrs

    def validate_ago_ms(self, ago_ms: list[int]) -> list[int]:
        return [min(ago, MAX_AGO_MS) for ago in ago_ms]


def spend_on_batch(request: Request, player: Player, size: int) -> None:
    if size > SMALL_BATCH:
        BATCHED_ACTIONS.spend(player.pk, size)
        if player.user_id is None:
            BATCHED_GUEST_ACTIONS.spend(network_of(request), size)


class ActionsView(OwnerView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """One read gives the session, the game and its player, who is nearly always the caller."""
        self.game = read_for_action(kwargs["id"], self.http_request)
        if self.game:
            expect_caller(self.http_request, self.game.player)
        super().initial(request, *args, **kwargs)

    @endpoint({200: GameSerializer, **GAME_ERRORS}, body=ActionsSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> Game:
        """Apply actions in order. Those that the log holds already are skipped."""
        spend_on_batch(request, self.player, len(body["actions"]))
        if self.game is None or self.game.player_id != self.player.pk:
            raise not_found(NO_SUCH_GAME)
        return act(self.game, body["version"], body["actions"], body.get("ago_ms", ()))


CHARTED_ACTIONS = RateLimit("actions charted", 60_000)


class PointSerializer(ReplySerializer):
    at_ms = serializers.IntegerField()
    how_far = serializers.IntegerField()


class ProgressSerializer(ReplySerializer):
    progress = PointSerializer(many=True, help_text="The start, and each change of `how_far`.")

    def get_progress(self, game: Game) -> list[Point]:
        return progress_of(game)


def spend_on_chart(game: Game, caller: Player) -> Game:
    """A game in play may have to be replayed at every request for its progress."""
    CHARTED_ACTIONS.spend(caller.pk, game.version)
    return game


class ProgressView(OwnerView):
    @endpoint(ProgressSerializer)
    def get(self, request: Request, id: UUID) -> Game:
        """How far the game had got at each moment so far."""
        return spend_on_chart(own_game(self.player, id), self.player)


SIGHTINGS_AT_ONCE = 2000


def player_games(player: Player) -> Iterator[list[Any]]:
    """A batch at a time."""
    for games in in_batches(player.games.select_related("deal")):
        yield [
            {
                **serialize(GameSerializer, game),
                "dealt": player_view(game.deal.start),
                "finished_at": game.finished_at,
                "actions": [
                    {"action": str(action), "at_ms": at_ms, "arrived_ms": arrived_ms}
                    for action, at_ms, arrived_ms in read_log(game)
                ],
            }
            for game in games
        ]


def seen_deals(player: Player) -> Iterator[list[Any]]:
    """A batch at a time. By number, as the admin names them: a code could give a board away."""
    rest = rows = player.sightings.order_by("deal_id").values(
        "deal_id", "at", variant=F("deal__variant")
    )
    while batch := list(rest[:SIGHTINGS_AT_ONCE]):
        yield batch
        rest = rows.filter(deal_id__gt=batch[-1]["deal_id"])


urlpatterns = [
    path("games/<uuid:id>/actions", ActionsView.as_view()),
    path("games/<uuid:id>/progress", ProgressView.as_view()),
    path("games/<uuid:id>", GameView.as_view()),
    path("games", GamesView.as_view()),
]
