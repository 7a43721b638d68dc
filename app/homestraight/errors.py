"""The one exception that means "the input is at fault, and here is why"."""


class InputError(ValueError):
    """Bad input. Its message is one line that names the cause, fit to show to a user as it is."""
