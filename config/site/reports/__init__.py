"""What players bring to the staff's notice: a name, a league's name or a win."""
