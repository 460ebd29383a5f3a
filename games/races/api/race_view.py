from rest_framework.request import Request

from accounts.api.access import PublicView
from accounts.models import Player
from accounts.players import admit_guest
from config.base.errors import Refusal
from config.base.http.rate_limits import RateLimit, network_of
from games.api.games import NEW_GUESTS
from games.races.finding import find_lobby
from games.races.models import Lobby

NEW_LOBBIES = RateLimit("new races", 10)
GUESTS_LOBBIES = RateLimit("new races from one address's guests", 30)


class RaceView(PublicView):
    """Open to anyone who has the code, unless the race is a league's."""

    request: Request

    def lobby(self, code: str) -> Lobby:
        return find_lobby(code, self.visitor, network_of(self.http_request))

    def known_player(self) -> Player:
        if self.visitor is None:
            raise Refusal("not_authenticated", "Join this race first, or log in.", 401)
        return self.visitor

    def player_or_new_guest(self) -> Player:
        if self.visitor is None:
            NEW_GUESTS.spend(network_of(self.http_request))
            self.visitor = admit_guest(self.http_request)
        return self.visitor

    def new_host(self) -> Player:
        if self.visitor is None or self.visitor.user_id is None:
            GUESTS_LOBBIES.spend(network_of(self.http_request))
        host = self.player_or_new_guest()
        NEW_LOBBIES.spend(host.pk)
        return host
