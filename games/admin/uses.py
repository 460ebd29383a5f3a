"""What has become of a deal. Each has exactly one use: the first of these that applies."""

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from games.models import STOCKED, Game

_UNUSED = STOCKED & ~Q(Exists(Game.objects.filter(deal=OuterRef("pk"))))
_FREE = Q(retired=False, scheduled=False, pooled=False)

USES = {
    "unused": ("Unused", _FREE & _UNUSED),
    "board": ("Daily board", Q(scheduled=True)),
    "pool": ("In a pool", Q(pooled=True)),
    "played": ("Dealt to players", _FREE & ~_UNUSED),
    "retired": ("Retired", Q(retired=True, scheduled=False)),
}
USE = Case(*(When(condition, then=Value(key)) for key, (_, condition) in USES.items()))
