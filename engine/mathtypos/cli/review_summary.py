"""The summary that `mathtypos review` prints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mathtypos.cli.console import Style, counted
from mathtypos.project.terminal import printable
from mathtypos.transcripts.summary import Summary, Tally, share, slips_per_claim

_MAX_RULES = 5
_MAX_GROUPS = 50
_MAX_QUOTE = 100


def summary_lines(summary: Summary, grouped_by: str | None, style: Style) -> Iterator[str]:
    total = summary.total()
    yield from _examples(summary, total, style)
    figures = list(_figures(summary, total))
    width = max(len(label) for label, _ in figures)
    for label, figure in figures:
        yield f"{style('bold', label.ljust(width))}  {figure}"
    if rules := summary.commonest_rules()[:_MAX_RULES]:
        yield from _table([["Commonest rules", "Slips"], *([rule, f"{n:,}"] for rule, n in rules)], style)
    if grouped_by:
        yield from _groups(summary, grouped_by, style, graded=bool(total.graded))


def _examples(summary: Summary, total: Tally, style: Style) -> Iterator[str]:
    for where, part, text, message, rule in summary.examples:
        yield f"{style('bold', printable(where))} {part}: {style('bad', _shortened(text, _MAX_QUOTE))}"
        yield f"  {_shortened(message, 3 * _MAX_QUOTE)} [{rule}]"
    if more := total.slips - len(summary.examples):
        yield f"... and {more:,} more. To see them all, use --html FILE or --format jsonl."
    if summary.examples:
        yield ""


def _figures(summary: Summary, total: Tally) -> Iterator[tuple[str, str]]:
    def of_records(count: int) -> str:
        return f"{count:,} ({share(count, total.records)})"

    if summary.flat_fields:
        yield "Text read from", _shortened(", ".join(sorted(summary.flat_fields)), _MAX_QUOTE)
    yield "Records", f"{total.records:,}"
    yield "  with a slip", of_records(total.flagged)
    yield "  clean", of_records(total.clean)
    yield "  nothing checked", of_records(total.nothing_checked)
    if summary.unreadable:
        yield "Unreadable", f"{counted(summary.unreadable, 'record')}, left out of these figures"
    if summary.repeats:
        yield "Repeated", f"{counted(summary.repeats, 'record')} with an earlier generation, left out"
    yield "Claims checked", f"{total.checked:,} of {total.claims:,} ({share(total.checked, total.claims)})"
    yield (
        "Slips",
        f"{total.slips:,} ({total.slips_in_answers:,} in answers, {total.slips_in_reasoning:,} in reasoning)",
    )
    yield "  per checked claim", slips_per_claim(total)
    yield "Corrected by the model", f"{total.corrected:,}"
    if total.graded:
        yield "Right answers", f"{total.right:,} of {total.graded:,} ({share(total.right, total.graded)})"
        lucky = total.right_by_wrong_working
        yield "  by wrong working", f"{lucky:,} ({share(lucky, total.right)})"


def _groups(summary: Summary, field: str, style: Style, graded: bool) -> Iterator[str]:
    rows = [[_shortened(field, 40), "Records", "With a slip", "Slips/claim", "Checked", "Corrected"]]
    rows[0] += ["Right", "By wrong working"] * graded
    for name, tally in summary.largest_groups(_MAX_GROUPS):
        row = [_shortened(name, 60), f"{tally.records:,}", share(tally.flagged, tally.records)]
        row += [slips_per_claim(tally), share(tally.checked, tally.claims), f"{tally.corrected:,}"]
        rows.append(row + [share(tally.right, tally.graded), f"{tally.right_by_wrong_working:,}"] * graded)
    return _table(rows, style)


def _table(rows: Sequence[Sequence[str]], style: Style) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield ""
    for index, (name, *cells) in enumerate(rows):
        line = "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
        yield line if index else style("bold", line)


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return printable(text if len(text) <= length else f"{text[: length // 2]} ... {text[-length // 2 :]}")
