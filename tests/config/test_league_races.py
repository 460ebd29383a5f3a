from games.races.signals import lobby_opened

INVITATIONS = "/api/v1/race-invitations"


def test_race_now_gathers_a_league_in_one_lobby(ann, bob, published):
    league = ann.post_json("/api/v1/leagues", {"name": "Sourdoughs"}).json()
    address, body = f"/api/v1/leagues/{league['id']}/race", {"variant": "kings"}
    topic = f"invitations:{league['id']}"
    opened = []

    def note(lobby, host, **_):
        opened.append((str(lobby.league_id), host))

    lobby_opened.connect(note)
    assert [topic, None] in published(lambda: ann.post_json(address, body))
    assert bob.get(INVITATIONS).json() == {"leagues": [], "results": []}
    assert bob.get("/api/v1/live", {"topics": topic}).status_code == 404

    bob.post_json(f"/api/v1/invites/{league['invite_code']}/join")
    [invitation] = bob.get(INVITATIONS).json()["results"]
    assert (invitation["host"], invitation["joined"]) == ("ann", False)
    race = bob.post_json(address, body).json()
    assert (race["code"], len(race["players"])) == (invitation["code"], 2)
    assert opened == [(league["id"], ann.player)]

    for member in (ann, bob):
        member.post_json(f"/api/v1/races/{race['code']}/leave")
    assert bob.get(INVITATIONS).json()["results"] == []
