"""What every request passes through: middleware and rate limits."""
