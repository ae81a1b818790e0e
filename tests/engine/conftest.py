import os

import pytest

from mathtypos.kernel import backend


@pytest.fixture(autouse=True, params=["python", "rust"])
def kernel(request, monkeypatch):
    """Runs every engine test on each kernel, loaded directly so that no fallback hides a broken build."""
    try:
        chosen = backend.python_kernel() if request.param == "python" else backend.rust_kernel()
    except ImportError:
        if os.environ.get("MATHTYPOS_REQUIRE_RUST") == "1":
            raise
        pytest.skip("the Rust kernel is not built")
    monkeypatch.setattr(backend, "active", chosen)
    return chosen
