"""A player's streak, medals and public profile."""
