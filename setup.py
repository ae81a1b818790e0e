"""Adds the Rust kernel to the build. Without a working cargo, the package installs as pure Python."""

import os

from setuptools import setup
from setuptools_rust import RustExtension

setup(
    rust_extensions=[
        RustExtension(
            "mathtypos.kernel._rust",
            path="engine/rust/Cargo.toml",
            features=["python"],
            cargo_manifest_args=["--locked"],
            debug=False,
            optional=os.environ.get("MATHTYPOS_REQUIRE_RUST") != "1",
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
