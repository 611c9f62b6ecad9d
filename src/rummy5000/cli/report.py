"""How a command tells its user about a mistake."""


class UserError(Exception):
    """A mistake that the user can mend. It ends the command with one message, no traceback."""
