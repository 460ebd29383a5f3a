"""The admin's pages for deals, batches and games."""

from games.admin import batches, deals, games  # noqa: F401  (registers them)
