"""The manual's examples run, and it names every command and option."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main

from sqlfs.cli import application
from sqlfs.cli.demo import SAMPLE
from sqlfs.settings import TextOptions
from sqlfs.text.folding import terms_in
from sqlfs.text.tokenizer import Tokenizer

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["tutorial", "commands", "text", "analysis", "formulas", "sql", "python"]
)
def test_the_examples_run(name, shell, monkeypatch):
    for sample in SAMPLE.parent.glob("*.csv"):
        shutil.copy(sample, shell.folder)
    monkeypatch.chdir(shell.folder)
    monkeypatch.setenv("SQLFS_DB", str(shell.warehouse.path))
    if name != "tutorial":
        shell.warehouse.load("feedback.csv" if name == "analysis" else "news.csv")
    blocks = re.findall(r"^```(sh|sql|python)\n(.*?)^```", text_of(name), re.DOTALL | re.MULTILINE)
    assert blocks
    variables = {}
    for language, code in blocks:
        if language == "sh":
            for line in code.splitlines():
                shell.run(*shlex.split(line)[1:])
        elif language == "sql":
            assert len(shell.warehouse.query(code)), code
        else:
            exec(code, variables)


def test_the_tokenizers_cut_as_shown():
    sample = re.search(r"\| Does \| `(.*)` \|", text_of("text"))[1]
    shown = re.findall(r"^\| `([a-z]+)` \|.*\| (`.*`) \|$", text_of("text"), re.MULTILINE)
    assert len(shown) == 4
    for name, terms in shown:
        (found,) = Tokenizer(TextOptions(tokenizer=name))([sample])
        assert terms_in(found) == terms.replace("`", "").split()


def test_every_command_and_option_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", manual))
    for name, command in typer.main.get_command(application()).commands.items():
        assert f"`{name}`" in text_of("commands")
        flags = {flag for option in command.params for flag in option.opts if flag[0] == "-"}
        assert flags - named == set(), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor}\n" in target.read_text("utf-8").lower().replace(
            " ", "-"
        ).replace("#-", "# ")
