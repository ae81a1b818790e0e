"""What Python sees of the Rust kernel, beyond equal values."""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from evals.parity import differences, dump_scan
from mathtypos.kernel.tree import Block, Candidate, Link, Node
from mathtypos.kernel.vocabulary import VOCABULARY


def test_it_hands_over_the_named_tuples(rust):
    scan = rust.scan("3 + 4 = 8", "plain")
    built = scan.link(0), scan.link(0).left.args[0], scan.candidates[0], scan.blocks()[0]
    assert tuple(map(type, built)) == (Link, Node, Candidate, Block)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_chain_shares_its_middle_side(rust, order):
    scan = rust.scan("1 + 2 = 3 = 6 / 2", "plain")
    links = {position: scan.link(position) for position in order}
    assert links[0].right is links[1].left
    assert scan.link(-1) is links[1]
    with pytest.raises(IndexError):
        scan.link(2)


def test_a_scan_outlives_its_text_and_serves_several_threads(rust):
    scan = rust.scan(" and ".join(f"{n} + 1 = {n + 1}" for n in range(300)), "plain")
    gc.collect()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: [scan.link(n).right.text for n in range(scan.size)], range(8)))
    assert results == [[str(n + 1) for n in range(300)]] * 8


def test_a_panic_is_a_runtime_error(rust):
    from mathtypos.kernel._rust import Kernel

    broken = Kernel(VOCABULARY._replace(cues=[("text", "broken", "(?=no look-around in Rust)")]))
    with pytest.raises(RuntimeError, match="the Rust kernel failed"):
        broken.scan("text", "plain")


def test_an_unknown_kind_in_the_vocabulary_is_named(rust):
    from mathtypos.kernel._rust import Kernel

    with pytest.raises(ValueError, match="unknown kind of token: novel"):
        Kernel(VOCABULARY._replace(commands={"\\new": ("novel", "")}))


def test_the_comparison_notices_a_difference(python):
    dumps = [dump_scan(python, text, "plain") for text in ("3 + 4 = 7", "3 + 4 = 8")]
    assert next(differences(*dumps)).startswith("links[0]")


@pytest.mark.parametrize(
    ("wanted", "status", "output"),
    [("", 0, "python"), ("python", 0, "python"), ("rust", 1, "did not load"), ("c", 1, "but must be")],
)
def test_choosing_a_backend_when_rust_is_missing(wanted, status, output):
    program = (
        "import sys; sys.modules['mathtypos.kernel._rust'] = None; import mathtypos; print(mathtypos.BACKEND)"
    )
    environment = os.environ | {"MATHTYPOS_BACKEND": wanted}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert done.returncode == status
    assert output in done.stdout + done.stderr
