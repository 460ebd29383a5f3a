import uuid
from datetime import date, timedelta

import pytest
import time_machine
from django.db import connection
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import Player, User
from config.base.prepared import Prepared
from daily.models import Tally
from games.models import Game


def test_each_call_gives_what_the_orm_gives_in_one_query(ann, django_assert_num_queries):
    games = Prepared(
        lambda pk: Game.objects.select_related("deal").annotate(due=F("acted_at")).filter(pk=pk)
    )
    for game_id in [ann.new_game(winnable=True)["id"] for _ in range(2)]:
        expected = Game.objects.select_related("deal").get(pk=game_id)
        with django_assert_num_queries(1):
            (found,) = games(uuid.UUID(game_id))
            assert (found.pk, model_to_dict(found)) == (expected.pk, model_to_dict(expected))
            assert model_to_dict(found.deal) == model_to_dict(expected.deal)
            assert found.due == expected.acted_at
    assert games.first(uuid.uuid4()) is None


def test_arguments_land_in_their_places_among_constants(db):
    for ladder, band, size in [("a", 1, 5), ("a", 2**40, 6), ("a", 2**41, 0), ("b'%s", 3, 7)]:
        Tally.objects.create(ladder=ladder, band=band, size=size)
    sizes = Prepared(
        lambda ladder, least: (
            Tally.objects.filter(band__gte=least, size__gt=0, ladder=ladder)
            .order_by("band")
            .values_list("size", "band")
        )
    )
    assert sizes("a", 1) == [(5, 1), (6, 2**40)]
    assert sizes("a", 2**39) == [(6, 2**40)]
    assert sizes("b'%s", 0) == [(7, 3)]


def test_a_date_is_compared_as_a_date(ann):
    ann.new_game()
    Game.objects.update(board_date=date(2027, 1, 10))
    until = Prepared(lambda day: Game.objects.filter(board_date__lte=day).values_list("board_date"))
    assert until(date(2027, 1, 9)) == []
    assert until(date(2027, 1, 10)) == [(date(2027, 1, 10),)]


def test_a_relation_may_point_back_or_be_absent(ann):
    Player.objects.update(preferences={"felt": "wine"})
    users = Prepared(lambda pk: User.objects.select_related("player").filter(pk=pk))
    assert users.first(ann.user.pk).player.preferences == {"felt": "wine"}
    Player.objects.all().delete()
    assert not hasattr(users.first(ann.user.pk), "player")


@pytest.mark.django_db(transaction=True)
def test_a_statement_outlives_its_connection():
    Tally.objects.create(ladder="a", band=1, size=5)
    sizes = Prepared(lambda ladder: Tally.objects.filter(ladder=ladder).values_list("size"))
    for _ in range(2):
        assert [sizes("a") for _ in range(4)] == [[(5,)]] * 4
        connection.close()


def test_an_expired_or_malformed_session_is_nobodys(ann):
    def caller():
        return ann.get("/api/v1/me").json()["username"]

    assert caller() == "ann"
    with time_machine.travel(timezone.now() + timedelta(days=366)):
        assert caller() is None
    ann.cookies["sessionid"] = "null\0byte-in-the-key"
    assert caller() is None
