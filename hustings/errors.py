"""The one error that users see without a traceback."""


class HustingsError(Exception):
    """A problem that the user can fix. The message names the file or setting, the cause and, if known, the fix."""
