"""A row's labels, from its one class column or from several."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlfs.sources.cells import as_label
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.sources.records import Label, listed
from sqlfs.text.labels import class_key

#: What a cell may say in a column that is named after its class.
FLAGS = {
    **dict.fromkeys(["1", "true", "yes", "y", "x", "✓", "✔", "√", "是", "有"], True),
    **dict.fromkeys(["0", "false", "no", "n", "否", "无"], False),
}


def row_labels(
    columns: Mapping[int, str], sample: Sequence[Sequence[str]], intake: Intake
) -> Callable[[Sequence[Any]], Label]:
    """What reads the labels of a row. `sample` has some filled cells for each position."""

    def read(cell: Any) -> Label:
        return intake.label_in(cell) if type(cell) is str else as_label(cell, intake)

    if len(columns) < 2:
        at = next(iter(columns), None)
        return lambda cells: None if at is None else read(cells[at])
    fitting = {at for at in columns if all(class_key(cell) in FLAGS for cell in set(sample[at]))}
    # A column that is blank so far is taken to be like the others.
    flags = {at for at in fitting if sample[at] or len(fitting) == len(columns)}

    def labels(cells: Sequence[Any]) -> Label:
        found: list[str] = []
        for at, name in columns.items():
            for label in listed(read(cells[at])):
                if at not in flags:
                    found.append(label)
                elif (is_set := FLAGS.get(class_key(label))) is None and intake.labelled:
                    detail = f"has {label[:30]!r} under {name!r}, where other rows have 0 or 1"
                    raise UnreadableError("bad label", detail)
                elif is_set:
                    found.append(name)
        return intake.label_of(found)

    return labels
