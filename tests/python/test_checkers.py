"""mypy and pyright, each run once over every fixture's SDK and the programs."""

import re
import shutil
import subprocess

import pytest

from corpus import checker
from support import HERE, program_in_docs


@pytest.mark.parametrize("name", ["mypy", "pyright"])
def test_finds_fault_with_the_wrong_lines_and_nothing_else(name, site):
    shutil.copytree(HERE / "programs", site, dirs_exist_ok=True)
    (site / "in_docs.py").write_text(program_in_docs())
    wrong = {
        (program.name, str(number))
        for program in (HERE / "programs").glob("*.py")
        for number, line in enumerate(program.read_text().splitlines(), 1)
        if line.endswith("# wrong")
    }

    result = subprocess.run(checker(name, site), cwd=site, capture_output=True, text=True)
    found = set(re.findall(r"([^/\s]+\.py):(\d+):(?:\d+ -)? (?:error|warning):", result.stdout))
    assert found == wrong, result.stdout + result.stderr
