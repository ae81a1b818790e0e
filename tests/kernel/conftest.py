import os

import pytest

from mathtypos.kernel import backend


@pytest.fixture(scope="session")
def rust():
    try:
        return backend.rust_kernel()
    except ImportError:
        if os.environ.get("MATHTYPOS_REQUIRE_RUST") == "1":
            raise
        pytest.skip("the Rust kernel is not built")


@pytest.fixture(scope="session")
def python():
    return backend.python_kernel()
