"""Random textbook statements, with SymPy as the oracle: no true one is flagged, and spoiled ones are."""

import random

import pytest
import sympy as sp

from expectations import alarms, applied, checked

x, y, k, n = sp.symbols("x y k n")
SAMPLES = 40


def tex(value):
    return sp.latex(value, ln_notation=True, inv_trig_style="full")


def polynomial(rng, letter=x):
    return sum(rng.choice([-4, -2, 1, 3, 5]) * letter**power for power in rng.sample(range(4), 3))


def function(rng):
    inner = rng.randint(2, 5) * x + rng.randint(0, 3)
    outer = rng.choice([sp.sin, sp.cos, sp.tan, sp.exp, sp.log, sp.sqrt, sp.atan])(inner)
    return rng.choice(
        [polynomial(rng), polynomial(rng) / inner, outer, x**2 * outer, outer + polynomial(rng)]
    )


def square(rng, size):
    while True:
        matrix = sp.Matrix(size, size, lambda *_: rng.randint(-9, 9))
        if matrix.det():
            return matrix


def matrix_operation(rng):
    size = rng.randint(2, 3)
    a, b = square(rng, size), square(rng, size)
    left, value = rng.choice(
        [
            (f"{tex(a)} {tex(b)}", a * b),
            (f"3{tex(a)} - {tex(b)}", 3 * a - b),
            (f"{tex(a)}^T", a.T),
            (f"{tex(a)}^3", a**3),
            (f"{tex(a)}^{{-1}}", a.inv()),
        ]
    )
    spoiled = value.copy()
    spoiled[rng.randrange(size**2)] += rng.choice([-2, 2, 3])
    return f"${left} = @$", tex(value), tex(spoiled)


def matrix_number(rng):
    a = square(rng, rng.randint(2, 4))
    u, v = tuple(a.row(0)), tuple(a.row(1))
    left, value = rng.choice(
        [
            (rf"\det {tex(a)}", a.det()),
            (rf"\operatorname{{tr}} {tex(a)}", a.trace()),
            (rf"{u} \cdot {v}", a.row(0).dot(a.row(1))),
            (rf"\|{u}\|", a.row(0).norm()),
        ]
    )
    return f"${left} = @$", tex(value), tex(value + 2)


def cross_product(rng):
    a = square(rng, 3)
    value = a.row(0).cross(a.row(1))
    spoiled = (value[0], value[1] + 1, value[2])
    return rf"${tuple(a.row(0))} \times {tuple(a.row(1))} = @$", str(tuple(value)), str(spoiled)


def derivative(rng):
    f = function(rng)
    frame = rng.choice([r"$\frac{d}{dx}\left(#\right) = @$", "Let $f(x) = #$. Then $f'(x) = @$."])
    slope = f.diff(x)
    return frame.replace("#", tex(f)), tex(slope), tex(rng.choice([slope + x, 2 * slope, -slope]))


def partial_derivative(rng):
    f = polynomial(rng) * y**2 + polynomial(rng, y) * x
    return rf"$\frac{{\partial}}{{\partial y}}\left({tex(f)}\right) = @$", tex(f.diff(y)), tex(f.diff(y) + x)


def antiderivative(rng):
    f = function(rng)
    return rf"$\int \left({tex(f.diff(x))}\right) dx = @ + C$", tex(f + 3), tex(rng.choice([f + x, 2 * f]))


def definite_integral(rng):
    f, a, b = polynomial(rng), rng.randint(-3, 1), rng.randint(2, 5)
    left, value = rng.choice(
        [
            (rf"\int_{{{a}}}^{b} ({tex(f)})\,dx", sp.integrate(f, (x, a, b))),
            (rf"\left[{tex(f)}\right]_{{{a}}}^{b}", f.subs(x, b) - f.subs(x, a)),
        ]
    )
    return f"${left} = @$", tex(value), tex(value + rng.choice([-1, 2]))


def closed_form(rng):
    term = rng.choice([polynomial(rng, k), rng.randint(2, 5) ** k, k * 2**k])
    total = sp.factor(sp.summation(term, (k, 1, n)))
    spoiled = rng.choice([total + 1, total.subs(n, n + 1), 2 * total])
    return rf"$\sum_{{k=1}}^{{n}} \left({tex(term)}\right) = @$", tex(total), tex(spoiled)


def macro(rng):
    a, b = rng.randint(2, 50), rng.randint(2, 50)
    frame = (
        rf"$\newcommand{{\mix}}[2]{{\frac{{#1 + #2}}{{#2}}}}$ Then $\mix{{{a}}}{{{b}}} \cdot \num{{6}} = @$."
    )
    value = sp.Rational(a + b, b) * 6
    return frame, tex(value), tex(value + 2)


def brackets(rng):
    formula = sp.sstr(sp.factor(polynomial(rng) * (x + 1)) / (x + 7)).replace("**", "^")
    at = rng.choice([index for index, character in enumerate(formula) if character in "()"])
    return "$$y = @$$", formula, formula[:at] + formula[at + 1 :]


@pytest.mark.parametrize(
    "kind",
    [
        matrix_operation,
        matrix_number,
        cross_product,
        derivative,
        partial_derivative,
        antiderivative,
        definite_integral,
        closed_form,
        macro,
        brackets,
    ],
)
def test_true_statements_pass_and_spoiled_ones_are_caught(kind):
    rng = random.Random(kind.__name__)
    missed = []
    for _ in range(SAMPLES):
        frame, true, spoiled = kind(rng)
        assert not alarms(checked(frame.replace("@", true))), frame.replace("@", true)
        text = frame.replace("@", spoiled)
        found = alarms(checked(text))
        if not found:
            missed.append(text)
        elif found[0].fix:
            assert not alarms(checked(applied(text, found[0].fix))), text
    assert len(missed) <= SAMPLES * 0.05, missed
