"""Players' reports to staff, of a name, a league's name or a win."""
