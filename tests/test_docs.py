"""The examples in the docs run, on the sample lexicon and the small wordnet."""

import doctest
import re
import shlex

import pytest
from helpers import ROOT, parse_command, rows

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(language):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    ]


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(built, block):
    if "import spacy" in block:
        pytest.importorskip("spacy")
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_with_output(built, run, block):
    for example in block.split("$ kotolex ")[1:]:
        command, expected = example.split("\n", 1)
        assert run(*shlex.split(command)) == expected


@pytest.mark.parametrize(
    "block", [block for block in blocks("sh") if "kotolex " in block.values[0]]
)
def test_commands_on_the_readers_own_files_parse(block):
    for command in re.findall(r"kotolex (.*)", block):
        assert parse_command(shlex.split(command, comments=True))


@pytest.mark.parametrize("block", blocks("sql"))
def test_queries(sample_db, block):
    assert rows(sample_db, block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        headings = re.findall(r"^#+ (.*)", (page.parent / name).read_text(encoding="utf-8"), re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
        ]
