"""JSONL: one record a line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from mathtypos.transcripts.errors import ReviewError
from mathtypos.transcripts.readers.chunks import Chunks, blocks, line_end_of
from mathtypos.transcripts.readers.rows import Lines, Row, is_blank


def read_lines(head: bytes, chunks: Chunks) -> Iterator[Iterable[Row]]:
    line_end = line_end_of(head)
    seen: set[int] | None = set() if b'"doc_id"' in head and b'"resps"' in head else None
    first = 1
    for block in blocks(chunks, line_end):
        rows: Iterable[Row] = Lines(first, block)
        if line_end == b"\r":
            numbered = enumerate(block.splitlines(keepends=True), first)
            rows = [Row(line, raw) for line, raw in numbered if not is_blank(raw)]
        yield rows if seen is None else [_mark_repeat(row, seen) for row in rows]
        first += block.count(line_end)


def _mark_repeat(row: Row, seen: set[int]) -> Row:
    """lm-evaluation-harness writes each generation once per filter."""
    with suppress(ReviewError, KeyError, TypeError, RecursionError):
        record = row.value()
        key = hash(json.dumps([record["doc_id"], record.get("doc_hash"), record["resps"]]))
        if key in seen:
            return row._replace(repeat=True)
        seen.add(key)
    return row
