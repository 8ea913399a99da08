"""Every failure that a user can act on. The CLI prints these without a traceback."""


class KotolexError(Exception):
    """Base class of all the library's errors."""


class InputError(KotolexError, ValueError):
    """A term, text, option or data file cannot be used."""


class DumpError(KotolexError):
    """A dump is cut, corrupt or not a dump."""


class StoreError(KotolexError):
    """A lexicon, index or model is missing, damaged, busy or of another format."""


class DownloadError(KotolexError):
    """A resource could not be fetched whole."""
