"""Where things that may be lost are kept: Redis, or files in the data folder."""
