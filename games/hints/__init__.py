"""What the solver can tell a player about a game in play."""
