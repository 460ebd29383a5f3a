"""Functions that make the data these tests look at, for `Site.call`."""

from accounts.models import User
from daily import days, entries
from games.models import Deal
from games.play.acting import act
from games.rules.actions import parse_action


def win_both_boards(username):
    """Returns the second game's id. Unlisted, so as to stay off the shared leaderboards."""
    player = User.objects.get(username=username).player
    player.listed = False
    player.save()
    for variant in ("kings", "hard"):
        game, _ = entries.enter(player, days.today(), variant)
        act(player, game.pk, 0, [parse_action(move) for move in game.deal.line.split()])
    return game.pk


def store_offline_deal(deal):
    """One that was handed to a device, and has been replaced since."""
    fields = {name: deal[name] for name in ("code", "variant", "position")}
    Deal.objects.create(**fields, source=Deal.Source.OFFLINE, retired=True)
