"""The texts that the scaling benchmark checks."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

SLIP = "3 + 4 = 8"

_PAGE = """## Section {n}

The team met on day {n} and went through the plan, which has not changed since the last review. See
[the notes](notes.md) and run `make report` for the details, then compare them with $f(x_{n})$ above.

- They ordered {n} boxes of 12, so {n} * 12 = {dozens} parts.
- Nothing else is due this week, and the next meeting is in the usual room.

```python
total = sum(range({n}))
```

"""


def _repeated(part: Callable[[int], str], size: int) -> str:
    parts, length = [], 0
    for n in count(2):
        parts.append(part(n))
        if (length := length + len(parts[-1])) >= size:
            break
    return "".join(parts)


def _claim(n: int) -> str:
    """Mostly sound sums, among them a rounded one, an identity, a fact in words and a slip."""
    rare = {
        0: f"We get {n} + 7 = {n + 8}.",
        10: f"So {3 * n + 1} / 3 = {n}.33.",
        20: f"Expanding, (x + {n})(x + 1) = x^2 + {n + 1}x + {n}.",
        30: f"So {7 * n} is divisible by 7.",
    }
    return rare.get(n % 40, f"We get {n} + 7 = {n + 7}.")


# Each makes a text of about the given number of characters.
GROWING: dict[str, Callable[[int], str]] = {
    "text": lambda size: _repeated(lambda n: _PAGE.format(n=n, dozens=12 * n), size),
    "claims": lambda size: _repeated(lambda n: _claim(n) + ("\n" if n % 5 else "\n\n"), size),
    "one line of claims": lambda size: _repeated(lambda n: _claim(n) + " ", size),
    "one line of prose": lambda size: _repeated(lambda n: f"item {n} costs $5, or *less* (x = y) and ", size),
}

HOSTILE: dict[str, Callable[[], str]] = {
    "power tower": lambda: "9^9^9^9^9^9 = 1",
    "huge factorial": lambda: "$1000000000! = 1$",
    "huge exponent": lambda: "2^(10^18) = 4",
    "huge expansion": lambda: "Expanding, (a + b + c + d + x + y)^5000 = a^5000 + b + c + d + x + y",
    "200,000 brackets": lambda: "(" * 200_000 + "1" + ")" * 200_000 + " = 2",
    "200,000 unclosed brackets": lambda: "(" * 200_000 + "1 = 2",
    "2-million-digit number": lambda: "7" * 2_000_000 + " + 1 = 2",
    "50,000-link chain": lambda: " = ".join(["1 + 1"] * 50_001),
    "50,000 false links": lambda: " = ".join(f"{n} + 1" for n in range(50_001)),
    "unclosed math delimiters": lambda: "a $$ b \\[ c \\( d \\begin{align} x = " * 10_000 + "$",
    "sum of 10^12 terms": lambda: "$\\sum_{k=1}^{10^{12}} \\frac{1}{k^2 + 1} = 2$",
    "huge primes": lambda: "So 2^9941 - 1 is prime. The divisors of 2^400 + 1 are 1, 3. " * 200,
}
