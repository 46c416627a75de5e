import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_data_dictionary_is_what_the_catalog_says():
    printed = subprocess.check_output([sys.executable, ROOT / "warehouse" / "data_dictionary.py"])
    written = (ROOT / "docs" / "data-dictionary.md").read_text(encoding="utf-8")
    assert written == printed.decode(), "Run the command at the head of docs/data-dictionary.md."
