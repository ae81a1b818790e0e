"""CSV and Parquet: one record a row."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Any

from mathtypos.project.decoding import Encoding
from mathtypos.transcripts.errors import ReviewError, import_extra
from mathtypos.transcripts.readers.chunks import Chunks, blocks, line_end_of
from mathtypos.transcripts.readers.rows import DECODER, Batch, Layout, Row, batched, text_of

_DELIMITERS = ",;\t|"
# How many rows of titles may stand above the header.
_TITLE_ROWS = 20
_LIST_STARTS = ("[{", '["', "['", "[[", "[\n")
_PARQUET_ROWS = 256


def read_csv(
    head: bytes, chunks: Chunks, encoding: Encoding, is_wanted: Callable[[str], bool]
) -> Iterator[Batch]:
    csv.field_size_limit(2**31 - 1)
    delimiter, titles = _find_header(text_of(head[: 1 << 16]), is_wanted)
    records = _split(blocks(chunks, line_end_of(head)), delimiter)
    top = list(islice(records, titles + 1))
    if not top or isinstance(top[-1][2], csv.Error):
        raise ReviewError("it is neither JSON nor a table with a header")
    names = _unique([name.strip() for name in top[-1][2]])
    layout = Layout("csv", encoding, header=b"".join(raw for _, raw, _ in top))
    filled = (record for record in records if isinstance(record[2], csv.Error) or "".join(record[2]).strip())
    rows = (_csv_row(number, *record, names) for number, record in enumerate(filled, 1))
    return (Batch(layout, batch) for batch in batched(rows))


def _find_header(head: str, is_wanted: Callable[[str], bool]) -> tuple[str, int]:
    """The delimiter, and how many rows stand above the first one that names a column we can use."""
    candidates = []
    widths: dict[str, int] = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
            for index, cells in enumerate(islice(rows, _TITLE_ROWS)):
                widths.setdefault(delimiter, len(cells))
                if any(map(is_wanted, cells)):
                    # A title of one word, such as "Responses", is no header if a wider one follows.
                    candidates.append((len(cells) == 1, index, -len(cells), _DELIMITERS.index(delimiter)))
    if candidates:
        _, index, _, choice = min(candidates)
        return _DELIMITERS[choice], index
    return max(widths, key=widths.__getitem__, default=","), 0


def _unique(names: list[str]) -> list[str]:
    return [f"{name} ({index + 1})" if name in names[:index] else name for index, name in enumerate(names)]


def _split(chunks: Chunks, delimiter: str) -> Iterator[tuple[int, bytes, list[str] | csv.Error]]:
    """Each row's first line, its bytes and its cells."""
    taken: list[bytes] = []

    def lines() -> Iterator[str]:
        for block in chunks:
            for raw in block.splitlines(keepends=True):
                taken.append(raw)
                yield text_of(raw).rstrip("\x1a")

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        cells: list[str] | csv.Error
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = error
        yield line, b"".join(taken), cells
        taken.clear()


def _csv_row(number: int, line: int, raw: bytes, cells: list[str] | csv.Error, names: list[str]) -> Row:
    if isinstance(cells, csv.Error):
        return Row(line, raw, number, error=f"broken CSV: {cells}")
    # An unquoted delimiter or line break has cut the text in two, and half a sum must not be checked.
    if "".join(cells[len(names) :]).strip() or len(cells) == 1 < len(names):
        return Row(line, raw, number, error=f"broken CSV: expected {len(names)} cells, not {len(cells)}")
    cells += [""] * (len(names) - len(cells))
    return Row(line, raw, number, {name: _unpacked(cell) for name, cell in zip(names, cells, strict=False)})


def _unpacked(cell: Any) -> Any:
    """Tables hold lists of messages as JSON, or as Python's `repr` when pandas wrote them."""
    if not (isinstance(cell, str) and cell.startswith(_LIST_STARTS) and cell.endswith("]")):
        return cell
    with suppress(ValueError, RecursionError):
        return DECODER.decode(cell)
    import ast
    import warnings

    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.literal_eval(cell)
    return cell


def read_parquet(file: IO[bytes]) -> Iterator[Batch]:
    parquet = import_extra("pyarrow.parquet", "parquet", "reading Parquet")
    arrow = import_extra("pyarrow", "parquet", "reading Parquet")
    number = 1
    try:
        reader = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        for table in reader.iter_batches(batch_size=_PARQUET_ROWS, use_threads=False):
            rows = [
                Row(None, b"", number + index, {name: _unpacked(cell) for name, cell in cells.items()})
                for index, cells in enumerate(table.to_pylist())
            ]
            number += len(rows)
            yield Batch(Layout("parquet"), rows, table)
    except (arrow.ArrowException, ValueError) as error:
        raise ReviewError(f"the Parquet data is damaged ({error})") from None
