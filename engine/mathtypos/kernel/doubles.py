"""Plain arithmetic in IEEE-754 doubles. Open brackets wait in a list, so any depth is fine."""

from __future__ import annotations

import re
from math import isfinite, nan

_CURRENCIES = "$€£¥₹"
# Commas group thousands, or lakhs in pairs. Any other comma might be a decimal mark.
_WHOLE = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2}){1,8},[0-9]{3}|[0-9]+"
_TOKEN = re.compile(rf"((?:{_WHOLE})(?:\.[0-9]*)?|\.[0-9]+)|([^ \t\n\r])")


def calculate(text: str) -> float:
    """NaN for text that is no such arithmetic, and where any step is not finite."""
    outer: list[tuple[float, float, bool, bool]] = []
    # Negative zero is the one value that changes nothing when added, not even the sign of a zero.
    total, product, divides, negates = -0.0, 1.0, False, False
    wants_operand = True
    for number, sign in _TOKEN.findall(text):
        if number and wants_operand:
            operand = float(number.replace(",", ""))
        elif sign == ")" and outer and not wants_operand:
            operand = total + product
            total, product, divides, negates = outer.pop()
        else:
            if number:
                return nan
            if sign in "+-":
                if not wants_operand:
                    total, product, divides, wants_operand = total + product, 1.0, False, True
                negates ^= sign == "-"
            elif sign in "*×·/÷" and not wants_operand:
                divides, wants_operand = sign in "/÷", True
            elif sign == "(" and wants_operand:
                outer.append((total, product, divides, negates))
                total, product, divides, negates = -0.0, 1.0, False, False
            elif sign not in _CURRENCIES:
                return nan
            continue
        if not isfinite(operand) or (divides and not operand):
            return nan
        operand = -operand if negates else operand
        product = product / operand if divides else product * operand
        negates = wants_operand = False
    total += product
    return total if isfinite(total) and not wants_operand and not outer else nan
