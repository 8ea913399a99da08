"""The values of the lexicon's ``kind`` columns."""

ARTICLE, LIST, DISAMBIGUATION = "article", "list page", "disambiguation page"
PAGE_KINDS = frozenset({ARTICLE, LIST, DISAMBIGUATION})
AKIN_KINDS = frozenset(
    "spelling reading alias abbreviation dictionary transliteration renaming likeness".split()
)
"""The redirects that are taken for another name of their target."""
NO_TOPIC = frozenset({DISAMBIGUATION, "disambiguation"})
LEAD_ALIAS = "lead alias"
"""The kind that a row of ``aliases`` has among the titles."""
NICKNAME = "nickname"
"""The cue, and the kind, of an alias that is an ordinary word or a bare given name."""
TRUSTED_KINDS = {
    "evidence": AKIN_KINDS,
    "related": AKIN_KINDS | {"related", NICKNAME},
    "all": AKIN_KINDS | {"related", NICKNAME, "section", "list", "disambiguation"},
}
