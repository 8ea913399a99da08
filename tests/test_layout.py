"""The package keeps the shape that docs/architecture.md describes."""

import ast
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in SOURCE.rglob("*.py")
}


def imports(module):
    """Those inside functions and for type checking count too."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kotolex."):
            for name in node.names:
                yield child if (child := f"{node.module}.{name.name}") in MODULES else node.module


def test_no_import_cycle():
    order = list(TopologicalSorter({name: set(imports(name)) for name in MODULES}).static_order())
    assert sorted(order) == sorted(MODULES)


@pytest.mark.parametrize("part", ["resources", "builders", "rte"])
def test_imports_run_one_way(part):
    inside = [name for name in MODULES if name.startswith(f"kotolex.{part}")]
    assert {other.split(".")[1] for name in inside for other in imports(name)} <= {
        part,
        "resources",
    }


def test_no_source_reads_the_policy():
    sources = [name for name in MODULES if name.startswith("kotolex.resources.sources")]
    assert not [other for name in sources for other in imports(name) if ".matching." in other]


def test_every_public_class_has_a_docstring():
    assert [
        f"{name}.{node.name}"
        for name, tree in MODULES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.name[0] != "_" and not ast.get_docstring(node)
    ] == []
