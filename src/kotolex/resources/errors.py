"""Every failure that a user can act on. The CLI prints these without a traceback."""


class KotolexError(Exception):
    """Base class of all the library's errors."""


class InputError(KotolexError, ValueError):
    """A term, text or data file cannot be used."""


class UsageError(InputError):
    """An option has a value that is not allowed, or does not go with another."""


class DumpError(KotolexError):
    """A dump is cut, corrupt or not a dump."""


class StoreError(KotolexError):
    """A lexicon, index or model is missing, damaged, busy or of another format."""


class DownloadError(KotolexError):
    """A resource could not be fetched whole."""
