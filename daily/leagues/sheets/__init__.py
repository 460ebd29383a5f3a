"""A day's, a week's or a season's results as they leave the site: shared, saved or on a wall."""
