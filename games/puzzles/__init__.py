"""Puzzles: positions from play in which to find the best move. See docs/developers/features.md.

A worker measures the odds of every choice when it makes a puzzle, so no request calls the solver.
"""
