"""Tables that a program holds: pandas, polars, and whatever else gives an Arrow stream."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from prgui.core import limits
from prgui.core.errors import Refusal
from prgui.loading.formats.arrow import ArrowFile, RowGroups
from prgui.loading.table import CHUNK_ROWS, Cells, Table

INDEX = "index"


def open_frame(name: str, held: Mapping[str, object]) -> Table:
    """The table of that name. Its rows count from 0.

    If one pandas object has an index that says something, each gives its own as a column. So the
    labels of shuffled rows are not matched by position.
    """
    indexes = [each.index for each in held.values() if isinstance(each, pd.DataFrame | pd.Series)]
    table = _as_arrow(held[name], any(_tells(index, indexes) for index in indexes))
    limits.check_columns(table.num_columns)

    def batches(groups: object, fields: list[str]) -> Any:
        wanted = set(fields)
        places = [place for place, field in enumerate(table.column_names) if field in wanted]
        return table.select(places).to_batches(CHUNK_ROWS)

    length = table.num_rows if table.num_columns else 0
    return ArrowFile(RowGroups(table.schema, [length], batches), "index").table()


def _tells(index: "pd.Index[Any]", indexes: "list[pd.Index[Any]]") -> bool:
    """Not if it only numbers the rows: once, or over again as `concat` does, and alike in all."""
    if any(name is not None for name in index.names):
        return True
    renumbered = (
        pd.api.types.is_integer_dtype(index)
        and all(map(index.equals, indexes))
        and not index.is_unique
    )
    return not (renumbered or index.equals(pd.RangeIndex(len(index))))


def _as_arrow(frame: Any, indexed: bool) -> Any:
    kind = type(frame)
    if isinstance(frame, pd.Series):
        frame = frame.to_frame("label" if frame.name is None else frame.name)
    if isinstance(frame, pd.DataFrame):
        return _of_pandas(frame, indexed)
    for method in ("collect", "compute"):
        if hasattr(kind, method):
            raise Refusal("lazy_table", kind=kind.__name__, method=method)
    if not hasattr(kind, "__arrow_c_stream__"):
        raise Refusal("not_a_table", kind=kind.__name__)
    if isinstance(frame, pa.ChunkedArray):
        return pa.table({"label": frame})
    return pa.table(frame.to_frame() if hasattr(kind, "to_frame") else frame)


def _of_pandas(frame: pd.DataFrame, indexed: bool) -> Any:
    """Column by column: `Table.from_pandas` gives up on all for one that it cannot type."""
    limits.check_columns(frame.shape[1])
    columns = [(_title(key), column) for key, column in frame.items()]
    taken = {title for title, _ in columns}
    for place, key in enumerate(frame.index.names if indexed else ()):
        spare = f"__index_level_{place}__" if INDEX in taken or frame.index.nlevels > 1 else INDEX
        title, level = spare if key is None else _title(key), frame.index.get_level_values(place)
        if not any(own == title and level.equals(pd.Index(column)) for own, column in columns):
            columns.append((title, pd.Series(level)))
    return pa.table([_cells(column) for _, column in columns], [title for title, _ in columns])


def _title(key: object) -> str:
    return " ".join(map(str, key)).strip() if isinstance(key, tuple) else str(key)


def _cells(column: "pd.Series[Any]") -> Cells:
    """Typed if Arrow has the type. Otherwise as text, which is how a CSV file would hold them."""
    kind = column.dtype
    held = kind.categories.dtype if isinstance(kind, pd.CategoricalDtype) else kind
    if not isinstance(held, pd.IntervalDtype | pd.PeriodDtype):
        try:
            return pa.array(column, from_pandas=True)
        except (pa.ArrowException, TypeError, OverflowError):
            pass
    text = column.astype(object).map(str, na_action="ignore").astype(object)
    return pa.array(text, pa.large_string(), from_pandas=True)
