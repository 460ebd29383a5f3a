"""Each day's boards: making, playing and scheduling them."""
