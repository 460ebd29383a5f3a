import uuid
from datetime import timedelta

import time_machine
from config.base.lookup import Lookup
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import Player, User
from games.models import Game


def test_a_lookup_gives_what_the_orm_gives_in_one_query(ann, django_assert_num_queries):
    games = Lookup(Game.objects.all(), "deal")
    for game_id in [ann.new_game(winnable=True)["id"] for _ in range(2)]:
        expected = Game.objects.select_related("deal").get(pk=game_id)
        with django_assert_num_queries(1):
            found = games.get(uuid.UUID(game_id))
            assert (found.pk, model_to_dict(found)) == (expected.pk, model_to_dict(expected))
            assert model_to_dict(found.deal) == model_to_dict(expected.deal)
    assert games.get(uuid.uuid4()) is None


def test_a_relation_may_point_back_or_be_absent(ann):
    Player.objects.update(preferences={"felt": "wine"})
    users = Lookup(User.objects.all(), "player")
    assert users.get(ann.user.pk).player.preferences == {"felt": "wine"}
    Player.objects.all().delete()
    assert not hasattr(users.get(ann.user.pk), "player")


def test_an_expired_or_malformed_session_is_nobodys(ann):
    def caller():
        return ann.get("/api/v1/me").json()["username"]

    assert caller() == "ann"
    with time_machine.travel(timezone.now() + timedelta(days=366)):
        assert caller() is None
    ann.cookies["sessionid"] = "null\0byte-in-the-key"
    assert caller() is None
