"""Users, guests and their preferences."""
