-- The lexicon. docs/schema.md describes it for users.

CREATE TABLE layers (
    name TEXT PRIMARY KEY,
    built TEXT,
    kotolex TEXT,
    dumps TEXT,  -- JSON
    partial INTEGER,
    pages INTEGER,
    "rows" INTEGER,
    first_page_id INTEGER,
    last_page_id INTEGER,
    summary TEXT  -- JSON
);

-- A table WITHOUT ROWID is stored in key order, so a look-up is one search.
CREATE TABLE redirects (
    source TEXT NOT NULL PRIMARY KEY,
    target TEXT NOT NULL,
    fragment TEXT NOT NULL,
    kind TEXT NOT NULL
) WITHOUT ROWID;

CREATE INDEX idx_redirects_target ON redirects (target);

CREATE TABLE titles (
    key TEXT NOT NULL,  -- spelling.title_key(title)
    title TEXT NOT NULL,
    page TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (key, title)
) WITHOUT ROWID;

CREATE TABLE hyponyms (
    hyponym TEXT NOT NULL,
    hypernym TEXT NOT NULL,
    strategy TEXT NOT NULL,
    score REAL NOT NULL,
    page TEXT NOT NULL,
    PRIMARY KEY (hyponym, hypernym, strategy)
) WITHOUT ROWID;

CREATE INDEX idx_hyponyms_hypernym_score ON hyponyms (hypernym, score);

CREATE TABLE aliases (
    key TEXT NOT NULL,  -- spelling.title_key(alias)
    alias TEXT NOT NULL,
    page TEXT NOT NULL,
    cue TEXT NOT NULL,
    PRIMARY KEY (key, alias, page)
) WITHOUT ROWID;

CREATE INDEX idx_aliases_page ON aliases (page);

CREATE TABLE word_counts (
    word TEXT NOT NULL PRIMARY KEY,
    count INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE pair_counts (
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) WITHOUT ROWID;

-- The WordNet index.

CREATE TABLE about (
    lexicons TEXT NOT NULL,
    lemmas INTEGER NOT NULL,
    synsets INTEGER NOT NULL
);

CREATE TABLE synsets (
    id INTEGER NOT NULL PRIMARY KEY,  -- from the deepest up
    name TEXT NOT NULL,
    pos TEXT NOT NULL,
    lemmas TEXT NOT NULL,  -- joined by tabs, as is english
    english TEXT NOT NULL,
    gloss TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE relations (
    source INTEGER NOT NULL,
    type TEXT NOT NULL,
    target INTEGER NOT NULL,
    PRIMARY KEY (source, type, target)
) WITHOUT ROWID;

CREATE INDEX idx_relations_target ON relations (target);

CREATE TABLE arrays (
    name TEXT NOT NULL,
    data BLOB NOT NULL  -- 32-bit integers, which wordnet.taxonomy reads
);

CREATE TABLE words (
    lemma TEXT NOT NULL PRIMARY KEY,
    norm TEXT NOT NULL,  -- Term.norm_key
    synsets BLOB NOT NULL
) WITHOUT ROWID;

CREATE INDEX idx_words_norm ON words (norm);

CREATE TABLE opposed_kanji (
    pair TEXT NOT NULL PRIMARY KEY,
    words INTEGER NOT NULL
) WITHOUT ROWID;

-- The cache of Sudachi's synonym groups.

CREATE TABLE members (
    synonym_group INTEGER NOT NULL,
    word TEXT NOT NULL,
    norm TEXT NOT NULL,
    PRIMARY KEY (synonym_group, word)
) WITHOUT ROWID;
