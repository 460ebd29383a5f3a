"""The solver: its speed, its limits, and whether its grades predict."""
