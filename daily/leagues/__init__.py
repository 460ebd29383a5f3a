"""Private leagues: groups of players who see every ranking narrowed to themselves."""
