"""A whole review: reads the sources, hands out batches, and gives back their outcomes in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from mathtypos.transcripts import fields as field_names
from mathtypos.transcripts.batches import MAX_FIELDS_SEEN, Fields, Job, Outcome, Problem
from mathtypos.transcripts.errors import ReviewError, describe
from mathtypos.transcripts.page.entries import Sampler
from mathtypos.transcripts.readers.detect import Wanted, read_batches
from mathtypos.transcripts.readers.rows import Batch
from mathtypos.transcripts.reviewing import Policy
from mathtypos.transcripts.shapes import is_known_field, passages_of
from mathtypos.transcripts.sources import Source
from mathtypos.transcripts.workers import Workers

# Beyond this many for one file, problems are counted and left to `--format jsonl`.
_MAX_PROBLEMS = 100


class Plan(NamedTuple):
    fields: Fields
    policy_for: Callable[[Source], Policy]
    wants_lines: bool
    sampler: Callable[[], Sampler | None]


class Step(NamedTuple):
    """A batch that is done or, without one, the end of a file."""

    batch: Batch | None
    outcome: Outcome
    # What to tell the user now.
    problems: list[Problem]
    # How far into all the sources this is, in stored bytes.
    position: int


class _Read(NamedTuple):
    source: Source
    position: int
    batch: Batch | None = None
    failure: str | None = None


def review_sources(sources: Iterable[Source], plan: Plan, workers: Workers) -> Iterator[Step]:
    file = _FileState(plan.fields)
    for read, outcome in _in_order(_read_all(sources, plan.fields), plan, workers):
        if read.batch:
            yield Step(read.batch, outcome, file.add(outcome), read.position)
        else:
            yield Step(None, outcome, file.end(read.source.name, read.failure), read.position)
            file = _FileState(plan.fields)


def _in_order(reads: Iterator[_Read], plan: Plan, workers: Workers) -> Iterator[tuple[_Read, Outcome]]:
    pending: deque[tuple[_Read, Callable[[], Outcome]]] = deque()
    capacity = 0
    for count, read in enumerate(reads):
        if count % 32 == 0:  # A cluster may grow.
            capacity = workers.capacity()
        wait: Callable[[], Outcome] = Outcome
        if batch := read.batch:
            shared, policy = dict(batch.layout.shared), plan.policy_for(read.source)
            job = Job(
                read.source.name, batch.rows, shared, plan.fields, policy, plan.wants_lines, plan.sampler()
            )
            wait = workers.submit(job)
        pending.append((read, wait))
        while len(pending) > capacity:
            done, wait = pending.popleft()
            yield done, wait()
    for done, wait in pending:
        yield done, wait()


def _read_all(sources: Iterable[Source], fields: Fields) -> Iterator[_Read]:
    wanted, before = _wanted(fields), 0
    for source in sources:
        failure = None
        try:
            with source.open() as file:
                for batch in read_batches(file, source.name, wanted):
                    yield _Read(source, before + _position(file), batch)
        except (ReviewError, OSError) as error:
            failure = describe(error)
        before += source.size or 0
        yield _Read(source, before, failure=failure)


def _position(file: IO[bytes]) -> int:
    with suppress(OSError):
        return file.tell()
    return 0


def _wanted(fields: Fields) -> Wanted:
    def is_named_column(name: str) -> bool:
        spelled = field_names.loosely(name)
        return any(
            spelled in (it, it.split(".")[0].split("[")[0]) for it in map(field_names.loosely, fields.text)
        )

    def has_text(record: Any) -> bool:
        with suppress(ReviewError, RecursionError):
            return bool(passages_of(record, fields.text))
        return False

    return Wanted(is_named_column if fields.text else is_known_field, has_text)


class _FileState:
    """Holds a file's problems back until it shows some model text: without any, they are all one problem."""

    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self._has_text = False
        self._seen: dict[str, None] = {}
        self._held: list[Problem] = []
        self._problems = 0

    def add(self, outcome: Outcome) -> list[Problem]:
        self._held += outcome.problems[: max(0, _MAX_PROBLEMS - self._problems)]
        self._problems += len(outcome.problems)
        self._has_text |= outcome.has_text
        if not self._has_text:
            if len(self._seen) < MAX_FIELDS_SEEN:
                self._seen |= outcome.fields_seen
            return []
        problems, self._held = self._held, []
        return problems

    def end(self, name: str, failure: str | None) -> list[Problem]:
        problems = self._held[:3]
        untold = self._problems - (_MAX_PROBLEMS if self._has_text else len(problems))
        if untold > 0:
            problems.append(
                Problem(name, f"{untold:,} more could not be read; --format jsonl lists them all")
            )
        if failure:
            problems.append(Problem(name, failure))
        if not self._has_text and (self._seen or not failure):
            problems.append(Problem(name, self._no_text()))
        return problems

    def _no_text(self) -> str:
        place = f" in {', '.join(self._fields.text)}" if self._fields.text else ""
        seen = ", ".join(name[:80] for name in list(self._seen)[:MAX_FIELDS_SEEN])
        advice = f". Fields seen: {seen}. Name the one to check with --field." if seen else ""
        return f"no model text found{place}{advice or ': it has no record with fields'}"
