"""The cache that all processes share."""
