"""Sets up a clone for ./run. It runs before anything is installed: standard library only."""
