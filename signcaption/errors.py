"""The one exception that users see."""


class SignCaptionError(Exception):
    """A failure that the user can mend. The message is one line that names the cause and the fix."""
