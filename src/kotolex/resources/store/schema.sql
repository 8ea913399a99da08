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

-- Is-a pairs would be most of the file, so each of their strings is stored once, and numbered.
CREATE TABLE hyponym_terms (
    id INTEGER PRIMARY KEY,
    term TEXT NOT NULL
);

CREATE UNIQUE INDEX idx_hyponym_terms_term ON hyponym_terms (term);

CREATE TABLE hyponym_links (
    hyponym INTEGER NOT NULL,
    hypernym INTEGER NOT NULL,
    strategy INTEGER NOT NULL,  -- its place in choices.STRATEGIES
    thousandths INTEGER NOT NULL,
    page INTEGER,  -- NULL where it is the hyponym
    PRIMARY KEY (hyponym, hypernym, strategy)
) WITHOUT ROWID;

CREATE INDEX idx_hyponym_links_hypernym ON hyponym_links (hypernym, thousandths);

-- An index can order this by thousandths, but not by score.
CREATE VIEW hyponyms_ranked AS SELECT
    low.term AS hyponym,
    high.term AS hypernym,
    CASE strategy WHEN 0 THEN 'hierarchy' WHEN 1 THEN 'category' ELSE 'definition' END AS strategy,
    thousandths / 1000.0 AS score,
    coalesce((SELECT term FROM hyponym_terms WHERE id = page), low.term) AS page,
    thousandths
FROM hyponym_links
JOIN hyponym_terms AS low ON low.id = hyponym_links.hyponym
JOIN hyponym_terms AS high ON high.id = hyponym_links.hypernym;

CREATE VIEW hyponyms AS SELECT hyponym, hypernym, strategy, score, page FROM hyponyms_ranked;

-- These let a user edit the view as a table.
CREATE TRIGGER hyponyms_delete INSTEAD OF DELETE ON hyponyms BEGIN
    DELETE FROM hyponym_links
    WHERE hyponym = (SELECT id FROM hyponym_terms WHERE term = old.hyponym)
    AND hypernym = (SELECT id FROM hyponym_terms WHERE term = old.hypernym)
    AND strategy = CASE old.strategy WHEN 'hierarchy' THEN 0 WHEN 'category' THEN 1 ELSE 2 END;
END;

CREATE TRIGGER hyponyms_insert INSTEAD OF INSERT ON hyponyms BEGIN
    SELECT RAISE(ABORT, 'the strategy must be hierarchy, category or definition')
    WHERE new.strategy NOT IN ('hierarchy', 'category', 'definition');
    INSERT INTO hyponym_terms (term)
    SELECT term FROM (SELECT new.hyponym AS term UNION SELECT new.hypernym UNION SELECT new.page)
    WHERE term NOT IN (SELECT term FROM hyponym_terms);
    INSERT INTO hyponym_links VALUES (
        (SELECT id FROM hyponym_terms WHERE term = new.hyponym),
        (SELECT id FROM hyponym_terms WHERE term = new.hypernym),
        CASE new.strategy WHEN 'hierarchy' THEN 0 WHEN 'category' THEN 1 ELSE 2 END,
        round(new.score * 1000),
        (SELECT id FROM hyponym_terms WHERE term = new.page)
    );
END;

CREATE TRIGGER hyponyms_update INSTEAD OF UPDATE ON hyponyms BEGIN
    DELETE FROM hyponyms
    WHERE hyponym = old.hyponym AND hypernym = old.hypernym AND strategy = old.strategy;
    INSERT INTO hyponyms VALUES (new.hyponym, new.hypernym, new.strategy, new.score, new.page);
END;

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

-- The words again, in one row that loads in the time of a few thousand look-ups.
CREATE TABLE word_list (
    words BLOB NOT NULL,
    starts BLOB NOT NULL,  -- where each word's synsets start
    synsets BLOB NOT NULL  -- each word's, after their count
);

CREATE TABLE opposed_kanji (
    pair TEXT NOT NULL PRIMARY KEY,
    words INTEGER NOT NULL
) WITHOUT ROWID;

-- The caches of Sudachi's dictionary.

CREATE TABLE members (
    synonym_group INTEGER NOT NULL,
    word TEXT NOT NULL,
    norm TEXT NOT NULL,
    PRIMARY KEY (synonym_group, word)
) WITHOUT ROWID;

CREATE TABLE spellings (
    norm TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (norm, word)
) WITHOUT ROWID;
