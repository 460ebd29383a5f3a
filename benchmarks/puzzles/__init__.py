"""The benchmark of puzzles. docs/developers/performance.md has its figures."""
