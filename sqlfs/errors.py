"""The exceptions that sqlfs raises on purpose."""


class SqlfsError(Exception):
    """A failure that the user can mend. The message gives the cause, then the fix."""


class UsageError(SqlfsError):
    """An argument, or a combination of arguments, that could never work."""


class SourceError(SqlfsError):
    """A source that cannot be read as documents."""
