class NotationError(ValueError):
    """Text that cannot be read, or that describes a table that cannot exist."""


class IllegalMoveError(ValueError):
    """A readable move or action that the rules do not allow here."""
