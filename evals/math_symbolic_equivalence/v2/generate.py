"""Writes cases.jsonl again. Pairs come from a seeded generator, and their labels from `oracle`.

Run: python -m evals.math_symbolic_equivalence.v2.generate   (needs SymPy)
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import sympy

from evals.math_symbolic_equivalence.v2.oracle import label, read

CASES = Path(__file__).with_name("cases.jsonl")
PER_FAMILY = 45
ALPHABETS = ("xyz", "abc", "pqr", "uvw", "mnk")

Pair = tuple[str, str]


def plain(expression: Any) -> str:
    return str(expression).replace("**", "^")


def polynomial(random: Random, letters: str, terms: int, degree: int = 2, denominators: int = 1) -> str:
    """In brackets, with `terms` unlike terms."""
    monomials: list[Any] = []
    while len(monomials) < terms:
        factors = random.choices(letters, k=random.randint(0, degree))
        if (monomial := sympy.Mul(*map(sympy.Symbol, factors))) not in monomials:
            monomials.append(monomial)
    numerators = (-7, -5, -3, -2, -1, 1, 1, 2, 3, 4, 6)
    scaled = [
        sympy.Rational(random.choice(numerators), random.randint(1, denominators)) * it for it in monomials
    ]
    return f"({plain(sympy.Add(*scaled))})"


def expanded(text: str) -> Pair:
    return text, plain(sympy.expand(read(text)))


def several_variables(random: Random, letters: str) -> Pair:
    return expanded("*".join(polynomial(random, letters, random.randint(2, 4)) for _ in range(2)))


def rational_coefficients(random: Random, letters: str) -> Pair:
    first, second = (polynomial(random, letters[:2], 2, 2, denominators=6) for _ in range(2))
    return expanded(f"{first}*{second} - {first}/{random.randint(2, 9)}")


def decimals(random: Random, letters: str) -> Pair:
    first, second = (random.randint(1, 399) / 100 for _ in range(2))
    return expanded(f"({first}*{letters[0]} - {second})*{polynomial(random, letters[:2], 2, 1)}")


def pascal(random: Random, letters: str) -> Pair:
    terms = random.choice((2, 2, 2, 3))
    return expanded(f"{polynomial(random, letters, terms, 1)}^{random.randint(2, 12 if terms == 2 else 5)}")


def factoring(random: Random, letters: str) -> Pair:
    factors = [polynomial(random, letters[: random.randint(1, 2)], 2, 1) for _ in range(random.randint(2, 4))]
    whole = sympy.expand(read("*".join(factors)))
    return plain(whole), plain(sympy.factor(whole))


def partial_fractions(random: Random, letters: str) -> Pair:
    name = letters[0]
    poles = [
        f"({plain(sympy.Symbol(name) - root)})" for root in random.sample(range(-6, 7), random.randint(2, 3))
    ]
    poles[0] = random.choice((poles[0], f"{poles[0]}^2", f"({name}^2 + {random.randint(1, 5)})"))
    whole = f"{polynomial(random, name, 2)}/({'*'.join(poles)})"
    return whole, plain(sympy.apart(read(whole)))


def rational_functions(random: Random, letters: str) -> Pair:
    top, shared, bottom = (polynomial(random, letters[:2], 2, 1) for _ in range(3))
    whole = random.choice(
        (
            f"({expanded(f'{top}*{shared}')[1]})/({expanded(f'{bottom}*{shared}')[1]})",
            f"{top}/{shared} - {random.randint(1, 5)}/{bottom}",
            f"{top}/({letters[2]} + 1/{bottom})",
            f"{top}*{shared}^(-2)*{bottom}",
        )
    )
    return whole, plain(sympy.cancel(read(whole)))


def signs(random: Random, letters: str) -> Pair:
    """Rearrangements that hold for some exponents and not for others."""
    x, y, n = letters[0], letters[1], random.randint(2, 9)
    return random.choice(
        (
            (f"-{x}^{n}", f"(-{x})^{n}"),
            (f"({x} - {y})^{n}", f"({y} - {x})^{n}"),
            (f"-({x} - {y})^{n}", f"({y} - {x})^{n}"),
            (f"{x} - ({y} - {n})", f"{x} - {y} {random.choice('+-')} {n}"),
            (f"({x}^{n})^2", f"{x}^{n + 2}"),
            (f"{x}/{y}/{n}", f"{x}/({y}{random.choice('*/')}{n})"),
        )
    )


FAMILIES: tuple[Callable[[Random, str], Pair], ...] = (
    several_variables,
    rational_coefficients,
    decimals,
    pascal,
    factoring,
    partial_fractions,
    rational_functions,
    signs,
)
OUT_OF_SCOPE = (
    *("sin({x}) + {y}", "cos({x})^2", "tan({x}*{y})", "sqrt({x} + {y})", "exp({x})", "log({x}) - {y}"),
    *("2^{x}", "{x}^{y}", "{x}^(1/2)", "({x} + 1)^(2/3)", "1/({x} - {x})", "{y}/0"),
    *("{x} +", "({x} + {y}", "{x} * / {y}"),
)


def near_miss(random: Random, pair: Pair) -> Pair:
    """One sign flipped, or one number off by one."""
    first, second = pair
    spots = list(re.finditer(r"\d+| [-+] ", second))
    if not spots:
        return first, f"{second} + 1"
    spot = random.choice(spots)
    changed = {" + ": " - ", " - ": " + "}.get(spot[0]) or str(int(spot[0]) + 1)
    return first, second[: spot.start()] + changed + second[spot.end() :]


def side_by_side(text: str) -> str:
    """Without the stars, unless one follows a divisor, where leaving it out would be ambiguous."""
    return text if re.search(r"/[^ ]*\*|/\(", text) else re.sub(r"\*(?!\d)", "", text)


def pairs(random: Random) -> Iterator[tuple[str, Pair, Pair]]:
    """A category, the pair as the oracle reads it, and the pair as the case writes it."""
    for family in FAMILIES:
        for turn in range(PER_FAMILY):
            pair = family(random, random.choice(ALPHABETS))
            pair = (side_by_side(pair[0]), side_by_side(pair[1])) if turn % 3 == 0 else pair
            yield family.__name__, pair, pair
    for turn in range(5 * PER_FAMILY):
        pair = random.choice(FAMILIES[:-1])(random, random.choice(ALPHABETS))
        is_latex = turn >= 3 * PER_FAMILY
        pair = pair if is_latex and turn % 2 else near_miss(random, pair)
        typeset = (sympy.latex(read(pair[0])), sympy.latex(read(pair[1])))
        yield ("latex", pair, typeset) if is_latex else ("near_miss", pair, pair)
    for template in OUT_OF_SCOPE:
        for turn, letters in enumerate(ALPHABETS[:3]):
            outside, inside = template.format(x=letters[0], y=letters[1]), polynomial(random, letters, 2)
            pair = ((outside, outside), (outside, inside), (inside, outside))[turn]
            yield "refusal", pair, pair


def main() -> None:
    distinct = {written: (category, pair) for category, pair, written in pairs(Random(2))}
    with CASES.open("w", encoding="utf-8", newline="\n") as file:
        for number, ((first, second), (category, pair)) in enumerate(distinct.items(), 1):
            case = {"case_id": f"v2-{number:03}", "expression_a": first, "expression_b": second}
            print(json.dumps(case | {"expected": label(*pair), "category": category}), file=file)
    print(f"wrote {len(distinct)} cases to {CASES}")


if __name__ == "__main__":
    main()
