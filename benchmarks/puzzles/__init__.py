"""The benchmark of puzzles. docs/puzzles.md has its figures."""
