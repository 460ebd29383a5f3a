from daily.models import Entry
from tests.daily.playing import TODAY, TOMORROW, leaderboard, ranked, read, result, streak
from tests.support.admin import logged, words

QUEUE = "/admin/daily/entry/?state__exact=held"
PLAYERS = "/admin/accounts/player/"


def test_the_queue_holds_fast_wins_oldest_first(moderator, clock):
    first = result("dash", 5)
    result("steady", 300)
    clock.advance(minutes=1)
    second = result("bolt", 2)
    assert moderator.listed(moderator.link("/admin/", "Review")) == [first, second]
    assert moderator.link(first, "Next to review ›").endswith(f"/{second.pk}/change/")


def test_a_held_win_shows_its_timings_at_once_and_its_replay_once_revealed(moderator, ann, win):
    win(ann, seconds=2)
    entry = Entry.objects.get()
    assert "Longest 2.0 s" in words(moderator.open(entry))
    frames = moderator.submit(entry, reveal="").context["table"]["frames"]
    assert len(frames) == entry.moves + 1


def test_each_ruling_and_its_reverse_shows_at_once_and_is_logged(moderator, ann, win):
    win(ann, seconds=2)
    entry = Entry.objects.get()
    steps = [
        ("Approve", "Looks human", "ranked"),
        ("Disqualify", "Second account", "disqualified"),
        ("Reinstate", "Twins", "ranked"),
        ("Withdraw approval", "Not sure", "held"),
    ]
    for label, why, state in steps:
        assert f"The result is now {state}." in moderator.press(entry, label, why=why)
        mine = leaderboard(ann)["me"]
        assert mine["state"] == state
        assert ranked(ann) == (["ann"] if state == "ranked" else [])
        assert (why in (mine["reason"] or "")) == (state == "disqualified")
    assert logged(entry) == [
        ("mort", "Approved. Why: Looks human"),
        ("mort", "Disqualified. Why: Second account"),
        ("mort", "Reinstated. Why: Twins"),
        ("mort", "Approval withdrawn. Why: Not sure"),
    ]
    assert len(moderator.listed("/admin/staff/logrow/", q="twins")) == 1


def test_no_ruling_is_made_without_a_reason(moderator):
    entry = result("dash", 5)
    for label in ("Approve", "Disqualify"):
        assert "This field is required." in moderator.press(entry, label, why=" ")
    assert moderator.listed(QUEUE) == [entry]


def test_many_wins_are_approved_together(moderator, guest):
    entries = [result("dash", 5), result("bolt", 4), result("zip", 3)]
    page = moderator.choose(QUEUE, "approve", entries[:2], why="A speed contest")
    assert "Approved: 2 results." in words(page)
    assert ranked(guest) == ["bolt", "dash"]
    assert logged(entries[1]) == [("mort", "Approved. Why: A speed contest")]


def test_a_new_name_shows_at_once_unless_it_is_not_allowed(moderator, ann, bob, win):
    win(ann)
    assert "is taken" in moderator.press(ann.player, "Rename", name="B0B", why="Rude")
    assert "only letters" in moderator.press(ann.player, "Rename", name="=1+1", why="Rude")
    moderator.press(ann.player, "Rename", name="Anna", why="Rude")
    assert ranked(bob) == ["Anna"]
    assert moderator.listed(PLAYERS, q="NNA") == [ann.player]
    assert logged(ann.player) == [("mort", "Renamed ann to Anna. Why: Rude")]


def test_a_ban_ends_the_login_and_the_results_until_it_is_lifted(moderator, ann, bob, win):
    win(ann)
    moderator.press(ann.player, "Ban", why="Abuse")
    assert read(ann, "me")["username"] is None
    assert ranked(bob) == []
    assert moderator.listed(PLAYERS, kind="banned") == [ann.player]
    moderator.press(ann.player, "Lift the ban", why="Apologised")
    assert ranked(bob) == ["ann"]
    assert logged(ann.player) == [
        ("mort", "Banned. Why: Abuse"),
        ("mort", "Ban lifted. Why: Apologised"),
    ]


def test_only_an_administrator_bans_or_renames_staff_and_never_bans_themselves(moderator, owner):
    assert "Only an administrator" in moderator.press(owner.player, "Ban", why="Coup")
    assert "Only an administrator" in moderator.press(owner.player, "Rename", name="x", why="Coup")
    assert "cannot ban yourself" in owner.press(owner.player, "Ban", why="Oops")
    assert "Banned mort." in owner.press(moderator.player, "Ban", why="Coup")


def test_a_repair_offers_the_players_own_yesterday(moderator, ann):
    ann.send("PATCH", "/api/v1/me", {"time_zone": "Pacific/Kiritimati"})
    assert read(ann, "daily")["date"] == str(TOMORROW)
    page = words(moderator.open(ann.player))
    assert "Pacific/Kiritimati" in page
    assert "Times are in UTC" in page
    form = moderator.open(moderator.link(ann.player, "Repair the streak")).context["form"]
    assert form.initial["first"] == TODAY


def test_a_streak_is_repaired_and_the_repair_undone(moderator, ann, win, clock):
    win(ann)
    clock.advance(days=1)
    read(ann, "daily")
    clock.advance(days=1)
    win(ann)
    missed = {"first": TOMORROW, "last": TOMORROW, "why": "Outage"}
    backwards = missed | {"last": TODAY}
    assert "earlier day first" in moderator.press(ann.player, "Repair the streak", **backwards)
    assert "now 3 days" in moderator.press(ann.player, "Repair the streak", **missed)
    assert streak(ann) == (3, 3)
    moderator.press(ann.player, "Undo a repair", **missed)
    assert streak(ann) == (1, 1)
    assert logged(ann.player)[0] == ("mort", "Repaired the streak for 2027-03-11. Why: Outage")
