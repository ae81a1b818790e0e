"""The two kernels say exactly the same of any text, and neither raises."""

from random import Random

import pytest

from evals.parity import differences, dump_scan
from kernel import samples
from mathtypos.kernel.refusals import RefusalError

SYNTAXES = ("markdown", "plain", "latex")
CASES = samples.written_cases()
MAKERS = {
    "documents": samples.document,
    "soup": samples.soup,
    "mutated documents": lambda random: samples.mutated(random, samples.document(random)),
    "mutated cases": lambda random: samples.mutated(random, random.choice(CASES)),
}
EXTREMES = {
    "empty": "",
    "deep brackets": "(" * 3000 + "1" + ")" * 3000 + " = 1",
    "brackets at the limit": " ".join(f"${'(' * n}1{')' * n} = 1$" for n in range(48, 53)),
    "deep signs": "2 * " + "-" * 500 + "1 = 2",
    "tower": "$" + "2^" * 500 + "2 = 4$",
    "digits at the limit": ", ".join(f"{'9' * n} + 1 = 1{'0' * n}" for n in (3898, 3899, 3900, 5000)),
    "bits at the limit": ", ".join(f"2^{n} = 2 * 2^{n - 1}" for n in range(12_998, 13_003)),
    "counting at the limit": r"$1400! = 1400!$ $1401! = 1$ $\binom{9000}{3714} > 1$ $\binom{9000}{3715} > 1$",
    "work at the limit": " ".join(f"$(x+1)^{{{n}}} = (1+x)^{{{n}}}$" for n in range(215, 230, 2)),
    "many variables": " ".join(
        "$" + " = ".join(["+".join(f"x_{{{k}}}" for k in range(n))] * 2) + "$" for n in (32, 33)
    ),
    "huge exponents": "1^99999999999999999999999 = 1, (-1)^-99999999999999999999999 = -1, 0^-1 = 0",
    "superscripts": "2" + "²" * 5000 + " = 4",
    "long sum": "1 + " * 5000 + "1 = 5001",
    "surrogate pair": "\ud83d\ude00 1 + 1 = 3 \udc00",
}


def assert_same_scan(python, rust, text, syntax):
    found = list(differences(dump_scan(python, text, syntax), dump_scan(rust, text, syntax)))
    assert not found, f"{text!r:.2000} as {syntax}: {found[0]}"


@pytest.mark.parametrize("seed", samples.SEEDS)
@pytest.mark.parametrize("maker", MAKERS)
def test_generated_text(python, rust, maker, seed):
    random = Random(seed)
    for _ in range(1500):
        assert_same_scan(python, rust, MAKERS[maker](random), random.choice(["markdown", *SYNTAXES]))


def test_generated_text_reaches_the_screens(python):
    random = Random(0)
    scans = [python.scan(samples.document(random), "markdown") for _ in range(500)]
    assert {"holds", "unread", "equation", "undecided"} <= {s[2] for scan in scans for s in scan.statuses()}
    assert {"sum", "identity", "advanced"} <= {found.kind for scan in scans for found in scan.candidates}


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_written_cases(python, rust, syntax):
    for text in CASES:
        assert_same_scan(python, rust, text, syntax)


@pytest.mark.parametrize("name", EXTREMES)
def test_extremes(python, rust, name):
    assert_same_scan(python, rust, EXTREMES[name], "markdown")


@pytest.mark.parametrize("seed", samples.SEEDS)
def test_parsing_one_expression(python, rust, seed):
    random = Random(seed)
    for _ in range(1500):
        text = samples.mutated(random, samples.expression(random, [*samples.NUMBERS, "x", "y"], 3))
        for math in (False, True):
            assert python.parse(text, math) == rust.parse(text, math), text


def expanded(kernel, texts, simple):
    try:
        return kernel.expand(texts, simple), kernel.compare(*texts, simple)
    except RefusalError as refusal:
        return vars(refusal)


@pytest.mark.parametrize("seed", samples.SEEDS)
def test_expansion(python, rust, seed):
    random = Random(seed)
    atoms = samples.words(r"x x y 0 1 2 3 12 0.5 1,000 2e3 ab abc x_1 x₂ \alpha pi ½ f")
    forms = samples.words(
        r"@+@ @-@ @*@ @/@ (@)(@) @@ (@)^2 (@)**5 (@)^-1 (@)³ @^{@} \frac{@}{@} \frac12 -@ [@]"
    )

    def make(depth):
        return samples.fill(random.choice(forms), lambda: make(depth - 1)) if depth else random.choice(atoms)

    for _ in range(3000):
        first, second = make(random.randrange(4)), make(random.randrange(2))
        texts = (samples.mutated(random, first) if random.random() < 0.4 else first, second)
        simple = random.random() < 0.1
        assert expanded(python, texts, simple) == expanded(rust, texts, simple), texts


@pytest.mark.parametrize("seed", samples.SEEDS)
def test_doubles_agree_to_the_bit(python, rust, seed):
    random = Random(seed)
    atoms = [
        "0",
        "0.0",
        "007",
        ".1",
        "5.",
        "0.3",
        "1,234.5",
        "$12,34,567",
        "9" * 200,
        f"0.{'0' * 320}7",
        "3€",
    ]
    forms = ["@+@", "@ - @", "@*@", "@/@", "@×@", "@ ÷ @", "@·@", "(@)", "-@", "+@"]

    def make(depth):
        return samples.fill(random.choice(forms), lambda: make(depth - 1)) if depth else random.choice(atoms)

    for _ in range(5000):
        noise = "".join(random.choices("0112345,,.-+*/() $", k=random.randrange(12)))
        text = make(random.randrange(5))
        for each in (text, noise, samples.mutated(random, text)):
            assert python.calculate(each).hex() == rust.calculate(each).hex(), each
