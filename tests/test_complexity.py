"""No function of the source is too tangled to read."""

from pathlib import Path

from radon.complexity import cc_visit
from radon.visitors import Function

ROOT = Path(__file__).parent.parent
FOLDERS = [path for path in ROOT.iterdir() if (path / "__init__.py").exists() or path.name == "benchmarks"]


def test_no_function_is_above_15_in_cyclomatic_complexity():
    functions = [
        (f"{path.relative_to(ROOT)}: {block.name}", block.complexity)
        for folder in FOLDERS
        for path in folder.rglob("*.py")
        for block in cc_visit(path.read_text())
        if isinstance(block, Function)
    ]
    assert len(functions) > 500
    assert [function for function in functions if function[1] > 15] == []
