import math
import struct
from random import Random

import pytest

from mathtypos import eval_arithmetic


def bits(value):
    return struct.pack("<d", value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14.0),
        ("10 - 4 - 3", 3.0),
        ("100 / 10 / 5", 2.0),
        ("6 × 7 ÷ 2 · 3", 63.0),
        ("0.1 + 0.2", 0.30000000000000004),
        ("-(2 + 3) * +-2", 10.0),
        ("$1,250.50 - €250 + 3£", 1003.5),
        ("-$5", -5.0),
        ("12,34,567", 1234567.0),
        ("007 + .5 + 5.", 12.5),
        ("-0", -0.0),
        ("0 * -1", -0.0),
        ("-0 - 0", -0.0),
        ("-0 + 0", 0.0),
        ("9007199254740993", 9007199254740992.0),
        pytest.param("0" * 5000 + "1", 1.0, id="leading zeros"),
        pytest.param("(" * 100_000 + "1" + ")" * 100_000, 1.0, id="deep brackets"),
        pytest.param("-" * 100_001 + "1", -1.0, id="many signs"),
    ],
)
def test_values(text, value):
    assert bits(eval_arithmetic(text)) == bits(value)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            " ",
            "$",
            ".",
            "()",
            "(1",
            "1)",
            "1 +",
            "* 2",
            "1 2",
            "2(3)",
            "1.2.3",
            "1,5",
            "1,0000",
            "0,500",
        ],
        *["2**3", "2^3", "7//2", "1e3", "1_000", "5%", "x", "inf", "nan", "٣", "３", "\ud800", "1\0"],
        *["1/0", "0/0", "1/(1/0)", "1/(1-1)"],
        pytest.param("9" * 400, id="huge literal"),
        pytest.param("1/" + "9" * 400, id="huge divisor"),
        pytest.param(f"1/({'9' * 200}*{'9' * 200})", id="overflow on the way"),
    ],
    ids=ascii,
)
def test_everything_else_is_nan(text):
    assert bits(eval_arithmetic(text)) == bits(math.nan)


def test_it_rounds_each_step_as_python_does():
    random = Random(0)

    def make(depth):
        if depth == 0:
            return random.choice(["0.0", f"{random.uniform(0, 99):.3f}"])
        form = random.choice(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "({}+{})", "-({}-{})"])
        return form.format(make(random.randrange(depth)), make(depth - 1))

    for text in (make(5) for _ in range(1000)):
        try:
            expected = eval(text)
        except ZeroDivisionError:
            expected = math.nan
        assert bits(eval_arithmetic(text)) == bits(expected), text


def test_only_text_is_taken():
    with pytest.raises(TypeError, match="not int"):
        eval_arithmetic(3)
