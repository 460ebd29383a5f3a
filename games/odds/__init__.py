"""The chance that a game can still be won, judged only by what its player has seen."""
