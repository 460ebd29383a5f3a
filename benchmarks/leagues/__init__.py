"""The routes of a league page, for the largest and busiest league that there can be."""
