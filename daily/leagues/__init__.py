"""Private leagues: who is in one, how it scores, and what its members see of each other."""
