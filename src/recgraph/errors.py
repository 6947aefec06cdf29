"""The one error that users are meant to see."""


class InputError(Exception):
    """Bad data, settings or templates. The message names the cause and the fix."""
