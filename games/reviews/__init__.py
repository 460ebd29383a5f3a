"""Reviews of finished games: verdicts, odds, marks, skill and luck."""
