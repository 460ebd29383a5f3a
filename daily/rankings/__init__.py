"""Orders results: a board's leaderboard, and the standings of a week, a month or all time."""
