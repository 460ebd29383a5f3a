"""How soon the coach answers, and how well it judges. See docs/developers/performance.md."""
