//! Screens the steps between equations.

use crate::scan::Source;
use crate::screens::Survey;
use crate::tree::{Candidate, Link};

/// The links that may not follow from what stands before them.
pub fn screen_steps<'a>(
    _source: Source<'a>,
    _links: &mut [Link<'a>],
    _surveys: &[(Survey<'a>, Survey<'a>)],
) -> Vec<Candidate<'a>> {
    Vec::new()
}
