"""The `export` command: which kind of file is wanted, and who writes it."""

from collections.abc import Callable
from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.errors import UsageError
from sqlfs.export import bundle, classwise, databases, matrices, model_file, relations
from sqlfs.export.destination import Destination
from sqlfs.export.options import KINDS, Export
from sqlfs.result import Result

_WRITERS: dict[str, Callable[[Destination, Export], list[Path]]] = {
    "snapshot": databases.write_snapshot,
    "parquet": relations.write_parquet,
    "csv": relations.write_csv,
    "xlsx": classwise.write_workbook,
    "lists": classwise.write_lists,
    "libsvm": matrices.write_libsvm,
    "wide": matrices.write_wide,
    "superset": bundle.write_bundle,
    "model": model_file.write_model,
    "warehouse": databases.write_warehouse,
}
_ENDINGS = {
    ".duckdb": "snapshot",
    ".xlsx": "xlsx",
    ".libsvm": "libsvm",
    ".svm": "libsvm",
    ".zip": "superset",
}


def export(db: DuckDB, output: Path, options: Export) -> Result:
    """Write the files, and give a row for each."""
    kind = options.format or _ENDINGS.get(output.suffix.lower())
    if kind is None:
        raise UsageError(
            f"The name {output} does not say what to write. Add --format: {', '.join(KINDS)}."
        )
    for name, value in vars(options).items():
        if name not in ("format", "force", *KINDS[kind]) and value != getattr(Export, name):
            raise UsageError(f"--{name.replace('_', '-')} does not apply to --format {kind}.")
    paths = _WRITERS[kind](Destination(db, output.expanduser(), options.force), options)
    rows = [(str(path), path.stat().st_size) for path in paths]
    return Result(["file", "bytes"], rows, _notes(kind, options))


def _notes(kind: str, options: Export) -> list[str]:
    if options.with_text or kind == "warehouse":
        return ["This export holds the documents' text."]
    if kind == "model" and options.min_docs == 1:
        return ["It holds every term, even of one document. --min-docs leaves out rare ones."]
    if options.snapshot is not None and not Path(options.snapshot).expanduser().exists():
        return [f"Superset will need the snapshot: sqlfs export -o {options.snapshot}"]
    return []
