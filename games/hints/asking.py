"""A player's request for a hint: what is known, a short search, then a worker."""

from games.hints.advice import Advice, Effort, advise
from games.searches import Search

QUICK = Effort(seconds_each=0.02, seconds_in_all=0.04, longest_trail=500)
WORKER = Effort(seconds_each=1, seconds_in_all=4, must_answer=True, is_last_word=True)
WITHOUT_WORKER = Effort(seconds_each=0.6, seconds_in_all=0.8, must_answer=True)

HINT = Search[Advice](
    "games.tasks.search_hint",
    quickly=lambda game: advise(game, QUICK),
    in_worker=lambda game: advise(game, WORKER),
    without_worker=lambda game: advise(game, WITHOUT_WORKER),
)
