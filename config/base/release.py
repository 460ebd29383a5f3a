# pyproject.toml reads this too.
RELEASE = "2.0.0"
