"""The unit of work: one batch of rows in, everything that the outputs need back. Runs in any process."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from mathtypos.transcripts import fields
from mathtypos.transcripts.answers import grade
from mathtypos.transcripts.errors import ReviewError
from mathtypos.transcripts.page.entries import Entry, Sampler
from mathtypos.transcripts.passages import Passage
from mathtypos.transcripts.readers.rows import Row
from mathtypos.transcripts.results import opening, result_line
from mathtypos.transcripts.reviewing import Policy, Review, review
from mathtypos.transcripts.shapes import passages_of
from mathtypos.transcripts.summary import MAX_EXAMPLES, Example, Summary, Tally

MAX_FIELDS_SEEN = 40
NO_GROUP = "(none)"
_IDS = ("custom_id", "id", "uuid", "doc_id", "conversation_id", "unique_id", "question_id", "task_id", "idx")
_MODEL = (
    *("model", "response.body.model", "result.message.model", "eval.model", "output.model", "response.model"),
    *("default_model_slug", "model_name", "generator", "messages.model"),
)


class Fields(NamedTuple):
    """The places that the user has named."""

    text: tuple[str, ...] = ()
    question: str | None = None
    answer: str | None = None
    id: str | None = None
    group: str | None = None


class Job(NamedTuple):
    file: str
    rows: Iterable[Row]
    shared: Mapping[str, Any]
    fields: Fields
    policy: Policy
    wants_lines: bool
    sampler: Sampler | None


class Problem(NamedTuple):
    where: str
    message: str


@dataclass(slots=True)
class Outcome:
    summary: Summary = field(default_factory=Summary)
    # For each row, in order: flagged, clean or unchecked.
    statuses: list[str] = field(default_factory=list)
    lines: bytes = b""
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    has_text: bool = False
    # Of records without model text, to show where it might be.
    fields_seen: dict[str, None] = field(default_factory=dict)


def review_batch(job: Job) -> Outcome:
    return _Worker(job).run()


class _Worker:
    def __init__(self, job: Job) -> None:
        self._job, self._outcome = job, Outcome()
        self._opening = opening(job.file)
        self._lines: list[str] = []
        named = {"question": job.fields.question, "id": job.fields.id}
        self._unseen = {role: name for role, name in named.items() if name}

    def run(self) -> Outcome:
        text, question, answer = self._job.fields[:3]
        for row in self._job.rows:
            record = None
            try:
                record = row.value()
                passages = passages_of(record, text, question, answer)
            except ReviewError as error:
                self._fail(row, record, str(error))
            except RecursionError:
                self._fail(row, None, "unknown shape: it is nested too deeply")
            else:
                self._review(row, record, passages)
        if self._outcome.has_text:
            self._outcome.summary.found.add("text")
        self._outcome.lines = "".join(self._lines).encode("ascii")
        return self._outcome

    def _fail(self, row: Row, record: Any, message: str) -> None:
        outcome = self._outcome
        outcome.summary.unreadable += 1
        outcome.statuses.append("unchecked")
        outcome.problems.append(Problem(self._where(row), message))
        self._note_fields(record)
        if self._job.wants_lines:
            self._lines.append(
                result_line(self._opening, row, self._id(record), Review(), {"error": message})
            )

    def _review(self, row: Row, record: Any, passages: list[Passage]) -> None:
        job, outcome = self._job, self._outcome
        if passages:
            outcome.has_text = True
        else:
            self._note_fields(record)
        self._note_sources(record, passages)
        result = review(passages, job.policy)
        outcome.statuses.append(result.status)
        more: dict[str, Any] = {}
        if job.fields.group:
            more["group"] = self._group(record, job.fields.group)
        if job.fields.answer:
            more |= grade(passages, result, fields.first(record, job.fields.answer))._asdict()
        if row.repeat:
            more["repeat"] = True
            outcome.summary.repeats += 1
        else:
            self._count(row, result, more)
            if job.sampler and (rank := job.sampler.rank(job.file, row, result)) is not None:
                label = {"id": self._id(record), "where": self._where(row), **more}
                outcome.entries.append(Entry.of(rank, label, passages, result))
        if job.wants_lines:
            self._lines.append(result_line(self._opening, row, self._id(record), result, more))

    def _note_sources(self, record: Any, passages: list[Passage]) -> None:
        summary = self._outcome.summary
        for passage in passages:
            if passage.message is None:
                place = passage.pieces[0][0]
                if place and isinstance(place[0], str) and (len(place) == 1 or isinstance(place[-1], int)):
                    summary.flat_fields.add(place[0])
        if self._unseen:
            for role, name in list(self._unseen.items()):
                if fields.first(record, name) not in (None, ""):
                    summary.found.add(role)
                    del self._unseen[role]

    def _count(self, row: Row, result: Review, more: dict[str, Any]) -> None:
        groups, name = self._outcome.summary.groups, more.get("group", "")
        tally = groups.get(name) or groups.setdefault(name, Tally())
        tally.holds += result.holds
        tally.unchecked += result.unchecked
        if result.slips:
            tally.flagged += 1
        elif result.holds or result.fails:
            tally.clean += 1
        else:
            tally.nothing_checked += 1
        if result.findings or result.fails:
            self._count_findings(row, result, tally)
        if more and more.get("answer_right") is not None:
            tally.graded += 1
            tally.right += more["answer_right"]
            tally.right_by_wrong_working += more["right_by_wrong_working"]

    def _count_findings(self, row: Row, result: Review, tally: Tally) -> None:
        summary = self._outcome.summary
        tally.fails += result.fails
        tally.corrected += result.corrected
        for finding, passage, _, counts in result.findings:
            if not counts:
                continue
            tally.slips_in_answers += passage.part == "answer"
            tally.slips_in_reasoning += passage.part == "reasoning"
            summary.rules[finding.rule] += 1
            if len(summary.examples) < MAX_EXAMPLES:
                text = passage.text[finding.start : finding.end]
                summary.examples.append(
                    Example(self._where(row), passage.part, text, finding.message, finding.rule)
                )

    def _where(self, row: Row) -> str:
        if row.line is None or (row.line == 1 and (row.number or 1) > 1):
            return f"{self._job.file}:record {row.number}"
        return f"{self._job.file}:{row.line}"

    def _id(self, record: Any) -> str | int | None:
        value = None
        if self._job.fields.id:
            value = fields.first(record, self._job.fields.id)
        elif isinstance(record, dict):
            for key in _IDS:
                if key in record and (value := record[key]) is not None:
                    break
            else:
                if (spelled := fields.spelled_as(tuple(record), _IDS)) is not None:
                    value = record[spelled]
        return value if value is None or type(value) in (str, int) else fields.as_text(value)

    def _group(self, record: Any, name: str) -> str:
        places = _MODEL if name == "model" else (name,)
        value = fields.first(record, *places)
        if value is None:
            value = fields.first(self._job.shared, *places)
        if value is None and name == "file":
            value = self._job.file
        return NO_GROUP if value is None or value == "" else fields.as_text(value)[:200]

    def _note_fields(self, record: Any) -> None:
        seen = self._outcome.fields_seen
        if len(seen) < MAX_FIELDS_SEEN and not self._outcome.has_text:
            seen.update(dict.fromkeys(islice(fields.names_in(record), MAX_FIELDS_SEEN)))
