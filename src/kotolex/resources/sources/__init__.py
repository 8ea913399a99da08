"""What each source knows about terms. A source reports; only the policy decides."""

REGISTERED = {
    "spelling": "spelling.Spelling",
    "sudachi": "sudachi.Sudachi",
    "compound": "compound.Compound",
    "values": "values.Values",
    "organisations": "organisations.Organisations",
    "reviewed": "reviewed.Reviewed",
    "heads": "heads.Heads",
    "redirects": "names.WikiNames",
    "aliases": "names.WikiNames",
    "hyponyms": "hyponyms.WikiHyponyms",
    "wordnet": "wordnet.Synsets",
}
"""Each source's module and class, by name. They are imported only when an aligner is made."""
SOURCES = tuple(REGISTERED)
BUILD_COMMANDS = {
    "redirects": "kotolex build-redirects DUMP",
    "aliases": "kotolex build DUMP",
    "hyponyms": "kotolex build DUMP",
    "wordnet": "kotolex build-wordnet",
}
READY_SOURCES = tuple(name for name in SOURCES if name not in BUILD_COMMANDS)
"""Those that need nothing built."""
