"""The docs' examples run, their links lead somewhere, and the wheel is all that a user needs."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hybrid_openie.service.settings import Settings
from processes import COMMAND, ROOT, environment

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(*example, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, example in enumerate(re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(), re.M | re.S))
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_example(language, code, service, tmp_path):
    program = [sys.executable, "-c"] if language == "python" else ["bash", "-euo", "pipefail", "-c"]
    # stanza needs torch.
    variables = None if "stanza" in code else environment(PATH=f"{Path(COMMAND).parent}:{os.environ['PATH']}")
    subprocess.run(
        [*program, code.replace("http://127.0.0.1:8000", service.url)], cwd=tmp_path, env=variables, check=True
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text())):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower().replace("'", "")


def test_every_setting_is_documented():
    page = (ROOT / "docs/operations.md").read_text()
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


def test_the_wheel_holds_every_file_of_the_product(tmp_path):
    left_out = shutil.ignore_patterns(
        ".*", "build", "*.egg-info", "__pycache__", "tests", "docs", "benchmarks", "deploy"
    )
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=left_out)
    wanted = {
        f"hybrid_openie/{path.relative_to(source)}"
        for path in source.glob("*/**/*")
        if path.is_file() and path.suffix != ".pt"
    }
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, source], check=True)
    sizes = {entry.filename: entry.file_size for entry in zipfile.ZipFile(next(tmp_path.glob("*.whl"))).infolist()}
    assert wanted <= set(sizes)
    assert sum(size for name, size in sizes.items() if "/syntax/weights/" in name) < 20e6
    assert sum(size for name, size in sizes.items() if "/weights/hnn4ort" in name) < 15e6
