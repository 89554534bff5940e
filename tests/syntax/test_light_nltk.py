import subprocess
import sys

import pytest

SPLIT = """
import sys
from hybrid_openie.syntax import light_nltk, stops
if sys.argv[1] == "True":
    light_nltk.keep_nltk_light()
stops._learned()
print("scipy.stats" in sys.modules)
import scipy.sparse
"""


@pytest.mark.parametrize("is_own_process", [True, False])
def test_only_our_own_processes_load_nltk_without_scipy(is_own_process):
    printed = subprocess.check_output([sys.executable, "-c", SPLIT, str(is_own_process)], text=True)
    assert printed.strip() == str(not is_own_process)
