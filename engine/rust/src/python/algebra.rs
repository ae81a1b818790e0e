//! Builds what `expansion.py` returns and raises.

use dashu_int::IBig;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use super::objects::string;
use crate::expansion::Expansion;
use crate::polynomials::Polynomial;
use crate::refusals::Refusal;

pub fn refusal_error(py: Python, refusal: Refusal) -> PyErr {
    let arguments = (refusal.cause, refusal.start, refusal.end, refusal.side.map_or(-1, usize::cast_signed));
    let error = py
        .import("mathtypos.kernel.refusals")
        .and_then(|module| module.call_method1("RefusalError", arguments));
    error.map_or_else(|failure| failure, PyErr::from_value)
}

fn integer<'py>(py: Python<'py>, value: &IBig) -> PyResult<Bound<'py, PyAny>> {
    match i64::try_from(value) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => py.get_type::<PyInt>().call1((format!("{value:x}"), 16)),
    }
}

fn polynomial<'py>(py: Python<'py>, terms: &Polynomial) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (monomial, coefficient) in terms {
        dict.set_item(monomial, integer(py, coefficient)?)?;
    }
    Ok(dict)
}

pub fn expansion<'py>(py: Python<'py>, found: &Expansion) -> PyResult<Bound<'py, PyAny>> {
    let fields = (
        super::list(py, &found.variables, |name| Ok(string(py, name)))?,
        super::list(py, &found.values, |(top, bottom)| Ok((polynomial(py, top)?, polynomial(py, bottom)?)))?,
        polynomial(py, &found.difference)?,
        super::list(py, &found.divisors, |divisor| polynomial(py, divisor))?,
    );
    py.import("mathtypos.kernel.expansion")?.call_method1("Expansion", fields)
}
