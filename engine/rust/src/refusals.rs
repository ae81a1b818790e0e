//! Why an expression on its own is not expanded.

use crate::rationals::Failure;

#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    /// A key of `CAUSES`.
    pub cause: &'static str,
    pub start: usize,
    pub end: usize,
    /// Which expression it is in, if it is in one.
    pub side: Option<usize>,
}

pub type Refusable<T> = Result<T, Refusal>;

pub fn refuse<T>(cause: &'static str, start: usize, end: usize) -> Refusable<T> {
    Err(Refusal { cause, start, end, side: None })
}

impl From<Failure> for Refusal {
    /// The other failures are ruled out before the arithmetic is tried.
    fn from(_: Failure) -> Self {
        Refusal { cause: "limit", start: 0, end: 0, side: None }
    }
}
