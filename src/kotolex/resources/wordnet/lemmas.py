"""Japanese WordNet writes a verbal noun's verb as 呼吸+する, and a verb of its own as 祝する."""


def plain_lemma(stored: str) -> str:
    return stored.replace("+する", "する")


def suru_lemma(word: str) -> str:
    return word.removesuffix("する") + "+する"
