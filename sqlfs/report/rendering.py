"""The report's template, style, scripts, strings and data, joined into one page."""

import hashlib
import tomllib
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

import jinja2

from sqlfs.output.spreadsheets import FORMULA
from sqlfs.report.options import LANGUAGES, Report
from sqlfs.result import Result

_PAGE = Path(__file__).with_name("page")
#: The parts that sections are made of, then the sections in the page's order.
_SCRIPTS = (
    *("page", "view", "takeaway", "tables", "charts"),
    *("corpus", "rankings", "scatter", "explore", "relations"),
    *("errors", "coverage", "labels", "tuning", "audit", "start"),
)
_SIGNATURE = b'<meta name="generator" content="sqlfs">'


def render(parts: Mapping[str, Result], options: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "default": str,
    }
    script = "\n".join((_PAGE / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return environment.get_template("report.html").render(
        parts,
        options=options,
        setup={
            "strings": strings(options.language),
            "formula": FORMULA.pattern,
            "quoting": options.passages,
            "period": options.time_column and options.period,
        },
        data={name: [part.columns, part.rows] for name, part in parts.items()},
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def strings(language: str) -> dict[str, str]:
    table = tomllib.loads((_PAGE / "strings.toml").read_text(encoding="utf-8"))
    return {key: texts[LANGUAGES.index(language)] for key, texts in table.items()}


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(200)
