"""Compile the labels of common words into the file that the ``reviewed`` source reads.

python training/reviewed.py
"""

import gzip
from collections import defaultdict
from itertools import combinations

from labelled import LABELS, common_pairs, pairs, table
from wordfreq import zipf_frequency

from kotolex import Term
from kotolex.resources.sources.reviewed import LIST_SEPARATOR, REVIEWED_FILE, index_form

CLASSES_OF_WORDS = ("地名", "国名", "名前", "名称", "用語", "言葉", "略語", "呼称", "敬称")
"""The word 東京 is a place name, but Tokyo is not."""
EVERYDAY_ZIPF = 4.3


def filed_as(word):
    return index_form(Term(word))


def is_a_bare_name(short, label):
    """Many people bear a personal name, so it names one thing only if it always does."""
    word = Term(short).entry
    return label != "always" and bool(word) and word.pos[2] == "人名" and word.pos[3] != "姓"


def is_a_word_of_its_own(short, full):
    """医療費 means 医療費用, but no one would want it written out."""
    is_everyday = zipf_frequency(short, "ja") >= EVERYDAY_ZIPF
    return len(full) == len(short) + 1 and is_everyday and bool(Term(short).kanji)


def spelling_pairs():
    """Yield the pairs that a word and its accepted spellings make among themselves."""
    spellings = defaultdict(list)
    for word, spelling, is_right in pairs(LABELS / "spelling-pairs.tsv"):
        if is_right:
            spellings[word].append(spelling)
    for word, others in spellings.items():
        yield from combinations([word, *others], 2)


def filed_pairs(listed):
    return {frozenset((filed_as(a), filed_as(b))) for a, b in listed}


def has_only_loose_verbs(pair):
    """In a sample, a third of the loose pairs with a verb or an adjective were wrong.

    A verbal noun beside a verb is another matter: it is filed with its する form.
    """
    terms = [Term(word) for word in pair]
    is_verbal_noun = any(term.entry and "サ変" in term.entry.pos[2] for term in terms)
    return any(term.is_predicate for term in terms) and not is_verbal_noun


def second_thoughts():
    """Return the synonyms that further readings found loose, and those that they overturned."""
    again = table(LABELS / "expansion-pairs.tsv")
    safe, loose, wrong = (
        filed_pairs((a, b) for a, b, label in again if label == wanted)
        for wanted in ("yes", "loose", "no")
    )
    overturned = (wrong | set(filter(has_only_loose_verbs, loose))) - safe
    return loose - safe, [(*sorted(pair), False) for pair in overturned if len(pair) == 2]


def main():
    respelled = [(a, b, True) for a, b in spelling_pairs()]
    one_word = filed_pairs((a, b) for a, b, _ in respelled)
    loose, outvoted = second_thoughts()
    clipped = table(LABELS / "clipped-pairs.tsv")
    shortened = [(a, b, label != "no" and not is_a_bare_name(a, label)) for a, b, label in clipped]
    # A term of one field may mean more in another, so a no here only keeps a pair out.
    of_fields = [pair for pair in pairs(LABELS / "field-pairs.tsv") if pair[2]]
    verdicts = defaultdict(dict)
    for a, b, are_synonyms in common_pairs() + shortened + respelled + of_fields + outvoted:
        x, y = filed_as(a), filed_as(b)
        if x != y:  # where two forms of a pair disagree, no wins
            verdicts[x][y] = verdicts[y][x] = are_synonyms and verdicts[x].get(y, True)
    classes = {
        filed_as(noun): [name for name in names.split("|") if name not in CLASSES_OF_WORDS]
        for noun, names in table(LABELS / "classes.tsv")
    }
    full_forms = defaultdict(list)
    for short, full, label in clipped:
        is_a_noun = not Term(full).is_predicate
        is_clipped = label == "always" and not is_a_word_of_its_own(short, full)
        if is_clipped and is_a_noun and verdicts[filed_as(short)].get(filed_as(full)):
            full_forms[filed_as(short)].append(full)
    lines = []
    for word in sorted(
        {*verdicts, *classes, *(name for names in classes.values() for name in names)}
    ):
        spellings, close, loosely = [], [], []
        for other in sorted(other for other, same in verdicts[word].items() if same):
            pair = frozenset((word, other))
            (spellings if pair in one_word else loosely if pair in loose else close).append(other)
        others = sorted(
            other for other, same in verdicts[word].items() if not same and other > word
        )
        fields = spellings, close, loosely, others, full_forms[word], classes.get(word, [])
        lists = map(LIST_SEPARATOR.join, fields)
        norm = Term(word).norm
        lines.append("\t".join((word, "" if norm == word else norm, *lists)) + "\n")
    REVIEWED_FILE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
