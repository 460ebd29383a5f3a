"""Where deals come from: shuffles, the pool of winnable ones, and files."""
