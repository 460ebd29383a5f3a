"""A league's seasons: named runs of days, each with a table and a champion."""
