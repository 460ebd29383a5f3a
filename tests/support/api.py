import json
from copy import copy

from django.contrib.auth import get_user_model
from django.test import Client

PASSWORD = "aurora-over-dawson"


class ApiClient(Client):
    """Calls the API as the page does: JSON, a session cookie, and a CSRF token that is checked."""

    def __init__(self, **defaults):
        super().__init__(enforce_csrf_checks=True, **defaults)

    @classmethod
    def logged_in(cls, username, **fields):
        client = cls()
        client.user = get_user_model().objects.create_user(username, password=PASSWORD, **fields)
        client.player = client.user.player
        client.force_login(client.user)
        return client

    def another_tab(self):
        tab = type(self)()
        tab.cookies.update({name: copy(cookie) for name, cookie in self.cookies.items()})
        return tab

    def send(self, method, path, body=None):
        """`body` is encoded as JSON unless it is bytes."""
        if "csrftoken" not in self.cookies:
            self.get("/api/v1/me")
        data = body if isinstance(body, bytes) else json.dumps({} if body is None else body)
        headers = {"X-CSRFToken": self.cookies["csrftoken"].value}
        return self.generic(method, path, data, "application/json", headers=headers)

    def post_json(self, path, body=None):
        return self.send("POST", path, body)

    def new_game(self, variant="kings", **options):
        response = self.post_json("/api/v1/games", {"variant": variant, **options})
        assert response.status_code == 201, response.content
        return response.json()

    def game(self, game):
        return self.get(f"/api/v1/games/{game['id']}").json()

    def act(self, game, *actions, version=None):
        """The response to actions sent at the game's version."""
        body = {"version": game["version"] if version is None else version, "actions": actions}
        return self.post_json(f"/api/v1/games/{game['id']}/actions", body)

    def play(self, game, *actions):
        """The game after actions that must all be taken."""
        for start in range(0, len(actions), 200):
            response = self.act(game, *actions[start : start + 200])
            assert response.status_code == 200, response.content
            game = response.json()
        return game

    def hint(self, game, **body):
        return self.post_json(f"/api/v1/games/{game['id']}/hint", body)

    def odds(self, game, **body):
        return self.post_json(f"/api/v1/games/{game['id']}/odds", body)
