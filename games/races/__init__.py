"""Races between players, or against a program or a recording. See docs/players/together.md.

A race's state follows from its two times, and the first request to see its end gives the places.
Each player's first read after the start makes their game, with its clock set back to the start, so
no request locks another player. A move updates only its own racer. A win or forfeit takes the
lobby's lock, so wins at one instant get distinct places.
"""
