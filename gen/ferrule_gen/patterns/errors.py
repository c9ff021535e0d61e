"""What the package raises."""


class PatternError(Exception):
    """A pattern or format is refused. The message gives cause and remedy; the caller adds the place."""


class Re2cError(Exception):
    """re2c is missing, or it failed."""
