"""Races, run through the API."""

from games.models import Game

RACES = "/api/v1/races"


def make(host, variant="kings", **options):
    response = host.post_json(RACES, {"variant": variant, **options})
    assert response.status_code == 201, response.content
    return response.json()


def ask(client, race, what):
    return client.post_json(f"{RACES}/{race['code']}/{what}")


def do(client, race, what):
    response = ask(client, race, what)
    assert response.status_code == 200, response.content
    return response.json()


def get(client, race, rest=""):
    return client.get(f"{RACES}/{race['code']}{rest}")


def read(client, race, rest=""):
    response = get(client, race, rest)
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


def gather(host, *others):
    race = make(host)
    for other in others:
        race = do(other, race, "join")
    return race


def begin(clock, host, *others):
    """A race at its first instant."""
    race = do(host, gather(host, *others), "start")
    clock.shift(5)
    return race


def game_of(client, race):
    return client.game({"id": read(client, race)["game"]})


def rest_of_line(game):
    return Game.objects.get(pk=game["id"]).deal.line.split()[game["depth"] :]


def advance(client, race, how_far):
    """Follow the winning line until the game has got that far."""
    game = game_of(client, race)
    for move in rest_of_line(game):
        if game["how_far"] >= how_far:
            break
        game = client.play(game, move)
    return game


def win(client, race):
    game = game_of(client, race)
    return client.play(game, *rest_of_line(game))


def column(race, field):
    return [player[field] for player in race["players"]]


def own(race):
    [player] = (player for player in race["players"] + race["waiting"] if player["mine"])
    return player
