"""Tables of many layouts, made from a seed: sound as generated, and caught once a total is spoiled."""

import random
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from expectations import alarms, applied, checked

ITEMS = [
    "Rent",
    "Travel",
    "Hosting",
    "Salaries",
    "Licences",
    "Training",
    "Hardware",
    "Legal",
    "Events",
    "Other",
]
HEADINGS = [
    ["2022", "2023", "2024"],
    ["Q1", "Q2", "Q3"],
    ["North", "South", "West"],
    ["Plan", "Actual", "Next"],
]
SEEDS = range(300)


@dataclass
class Table:
    """Cells are labels, exact values, or None where blank. `totals` are the (row, column) of each total."""

    header: list[str]
    rows: list[list]
    totals: list[tuple[int, int]] = field(default_factory=list)

    def add_total(self, label, parts, signs=None):
        signs = signs or [1] * len(parts)
        columns = range(1, len(self.header))
        sums = [sum(sign * (row[at] or 0) for sign, row in zip(signs, parts, strict=True)) for at in columns]
        self.totals += [(len(self.rows), at) for at in columns]
        self.rows.append([label, *sums])
        return self.rows[-1]


def add_parts(rng, table, count, *, blanks=False):
    width = len(table.header) - 1
    parts = [[name, *(rng.randint(40, 9000) for _ in range(width))] for name in rng.sample(ITEMS, count)]
    if blanks:
        parts[rng.randrange(count)][rng.randint(1, width)] = None
    table.rows += parts
    return parts


def flat(rng, table):
    parts = add_parts(rng, table, rng.randint(3, 8), blanks=rng.random() < 0.3)
    table.add_total(rng.choice(["Total", "TOTAL", "Grand total", "Total costs", "Sum"]), parts)


def nested(rng, table):
    subtotals = []
    for section in ("Europe", "Asia", "Africa")[: rng.randint(2, 3)]:
        table.rows.append([section, *[None] * (len(table.header) - 1)])
        label = rng.choice(["Subtotal", f"Total {section}"])
        subtotals.append(table.add_total(label, add_parts(rng, table, rng.randint(2, 4))))
    table.add_total("Total", subtotals)


def deducted(rng, table):
    subtotal = table.add_total("Subtotal", add_parts(rng, table, rng.randint(2, 5)))
    sign = rng.choice([1, -1])
    less = ["Less: returns", *(sign * rng.randint(5, 35) for _ in table.header[1:])]
    table.rows.append(less)
    table.add_total("Total", [subtotal, less], [1, -sign])


def crossed(rng, table):
    table.header[1:] = rng.choice(HEADINGS[:3])
    parts = add_parts(rng, table, rng.randint(3, 6))
    table.header.append("Total")
    for index, row in enumerate(parts):
        row.append(sum(row[1:]))
        table.totals.append((index, len(row) - 1))
    if rng.random() < 0.6:
        table.add_total("Total", parts)


@dataclass
class Style:
    syntax: str
    prefix: str
    suffix: str
    group: str
    divisor: int  # the exact values are shown in this unit, each rounded by itself
    places: int
    brackets: bool
    bold: bool
    blank: str

    @staticmethod
    def random(rng):
        syntax = rng.choice(["markdown", "markdown", "latex"])
        dollar = "\\$" if syntax == "latex" else "$"
        prefix, suffix = rng.choice([("", ""), ("", ""), (dollar, ""), ("€", ""), ("", " €"), ("", " kg")])
        divisor, places = rng.choice([(1, 0), (1, 0), (100, 2), (100, 1), (7, 0)])
        coin = rng.random
        blank = rng.choice(["", "—", "-"])
        return Style(
            syntax, prefix, suffix, rng.choice(["", ","]), divisor, places, coin() < 0.5, coin() < 0.5, blank
        )

    def cell(self, value, is_total):
        if value is None or isinstance(value, str):
            return self.blank if value is None else value
        size = float(round(abs(Fraction(value, self.divisor)), self.places))
        text = f"{self.prefix}{size:{self.group}.{self.places}f}{self.suffix}"
        if value < 0:
            text = f"({text})" if self.brackets else f"-{text}"
        if is_total and self.bold:
            return f"\\textbf{{{text}}}" if self.syntax == "latex" else f"**{text}**"
        return text

    def render(self, table):
        rows = [
            [self.cell(value, (row, column) in table.totals) for column, value in enumerate(values)]
            for row, values in enumerate(table.rows)
        ]
        caption = "Amounts are in thousands.\n\n" if self.divisor == 7 else ""
        if self.syntax == "latex":
            lines = [" & ".join(row) + " \\\\" for row in [table.header, *rows]]
            body = "\n".join([lines[0], "\\hline", *lines[1:]])
            return (
                f"{caption}\\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}\n{body}\n\\end{{tabular}}\n"
            )
        rule = ["---"] * len(table.header)
        return caption + "".join(f"| {' | '.join(row)} |\n" for row in [table.header, rule, *rows])


def generate(seed):
    rng = random.Random(seed)
    table = Table(["Item", *rng.choice(HEADINGS)[: rng.randint(1, 3)]], [])
    rng.choice([flat, nested, deducted, crossed])(rng, table)
    return rng, table, Style.random(rng)


def spoil(rng, table, style):
    """Moves one total by more than the rounding of all the cells could."""
    row, column = rng.choice(table.totals)
    value = table.rows[row][column]
    least = 1 if style.divisor == 1 else style.divisor * (len(table.rows) + 2) // 10**style.places
    table.rows[row][column] += rng.choice([1, -1]) * rng.randint(least, max(least, value // 5))
    return style.cell(table.rows[row][column], is_total=False)


def test_no_generated_table_is_flagged_and_all_are_checked():
    for seed in SEEDS:
        _, table, style = generate(seed)
        text = style.render(table)
        report = checked(text, style.syntax)
        assert not alarms(report), text
        assert report.counts.holds, text


def test_a_spoiled_total_is_one_finding_on_that_cell():
    caught = 0
    for seed in SEEDS:
        rng, table, style = generate(seed)
        spoiled = spoil(rng, table, style)
        text = style.render(table)
        found = alarms(checked(text, style.syntax))
        assert len(found) <= 1, text
        caught += bool(found) and text[found[0].start : found[0].end] in spoiled
    assert caught >= 0.95 * len(SEEDS)


@pytest.mark.parametrize("seed", range(40))
def test_the_fix_restores_an_exact_total(seed):
    rng, table, style = generate(seed)
    style.divisor, style.places, style.group = 1, 0, ""
    sound = style.render(table)
    spoil(rng, table, style)
    text = style.render(table)
    (finding,) = alarms(checked(text, style.syntax))
    assert applied(text, finding.fix) == sound
