"""List the frequent words that ``find`` would rewrite, for a label on their usual meaning.

    python training/choose_mentions.py > PAIRS.tsv

It needs the train extra, and names.xml.bz2 built. It prints the pairs that have no label yet.
"""

from labelled import LABELS, table
from wordfreq import get_frequency_dict, zipf_frequency

from kotolex import Aligner
from kotolex.resources.store.sudachi_cache import dictionary_file
from kotolex.resources.store.system_dic import headwords
from kotolex.resources.text.spelling import bare_title

LEAST_ZIPF, LEAST_SCORE = 1.5, 0.25
OTHER_NAMES = """SELECT title FROM titles WHERE title != page OR title LIKE '%)'
    UNION SELECT alias FROM aliases"""


def frequent_words(aligner):
    """wordfreq's own Latin words are left out, since it has put them in lower case."""
    listed = get_frequency_dict("ja")
    words = {bare_title(name) for (name,) in aligner.lexicon.rows(OTHER_NAMES)}
    words |= {word.surface for word in headwords(dictionary_file())} | listed.keys()
    return sorted(
        word
        for word in words
        if word.lower() in listed
        and not (word.isascii() and word.islower())
        and zipf_frequency(word, "ja") >= LEAST_ZIPF
    )


def main():
    aligner = Aligner()
    pairs = {
        (word, mention.candidates[0])
        for word in frequent_words(aligner)
        for mention in aligner.find(f"{word}は", LEAST_SCORE)
        if mention.text == word and len(mention.candidates) == 1 and word not in mention.candidates
    }
    for name in ("mentions.tsv", "mentions-doubtful.tsv"):
        pairs |= {(text, meant) for text, meant, *_ in table(LABELS / name)}
    labelled = {(text, meant) for text, meant, _ in table(LABELS / "usual-meanings.tsv")}
    for pair in sorted(pairs - labelled):
        print(*pair, sep="\t")


if __name__ == "__main__":
    main()
