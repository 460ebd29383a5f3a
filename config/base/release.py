# pyproject.toml reads this too.
RELEASE = "3.0.0"
