import pytest
from helpers import redirect, write, xml

import kotolex

NAMES = {
    "legacy": "jawiki-20260101-pages-articles{n}.xml-p{first}p{last}.bz2",
    "monthly": "jawiki-2026-05-01-p{first}p{last}.xml.bz2",
}


@pytest.fixture(params=NAMES)
def parts(request, tmp_path):
    folder = tmp_path / "dumps"
    folder.mkdir()
    write(folder / "jawiki-20260101-sha1sums.txt", "")
    return [
        write(
            folder / NAMES[request.param].format(n=n, first=50 * n - 49, last=50 * n),
            xml([redirect(f"名{n}", f"頁{n}", id=50 * n)]),
        )
        for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("pattern", ["", "*.bz2", "jawiki-*"])
def test_a_folder_or_a_pattern_is_all_the_parts_in_order(parts, pattern):
    report = kotolex.build_redirects(parts[0].parent / pattern, jobs=1)
    assert [(d.file, d.partial) for d in report.dumps] == [(part.name, False) for part in parts]


def test_one_part_beside_its_siblings_is_a_partial_dump(run, parts):
    assert "bz2 was not given" in run("build", parts[0], fails=True)
    assert "(partial)" in run("build", parts[0], "--allow-partial")
    assert len(list(kotolex.read_pages(parts[0], jobs=1))) == 1


def test_a_missing_or_unfinished_part(run, parts):
    parts[2].rename(f"{parts[2]}.part")
    assert "still downloading" in run("build", parts[0].parent, fails=True)
    parts[1].replace(parts[2])
    parts[2].with_name(f"{parts[2].name}.part").unlink()
    assert "page ids 51 to 100" in run("build", parts[0].parent, fails=True)


def test_two_dumps_in_a_folder_are_not_mixed(run, parts):
    write(parts[0].with_name("jawiki-20250101-pages-articles.xml.bz2"), xml([]))
    assert "several dumps" in run("build", parts[0].parent, fails=True)
