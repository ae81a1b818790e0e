//! Screens the equations that cannot be an expression rewritten with a slip.

use crate::polynomials::{Polynomial, Quotient, Ring, is_multiple};
use crate::rationals::Exact;
use crate::tree::{Link, Node, NodeKind::*};

/// For sides that differ.
pub fn may_be_rewrite(ring: &mut Ring, link: &Link, is_cued: bool) -> Exact<bool> {
    let (left, right) = (ring.expand(link.left)?, ring.expand(link.right)?);
    if !matches!((&left.1[..], &right.1[..]), ([(0, _)], [(0, _)])) {
        return Ok(true);
    }
    if is_collected(link.left, &left.0) && is_collected(link.right, &right.0) {
        return Ok(false);
    }
    if left.0.len() == 1 && right.0.len() == 1 {
        return Ok(true);
    }
    let highest = degree(ring, &left.0);
    Ok(highest == degree(ring, &right.0)
        && (is_cued || highest > 1 || is_multiple(&left.0, &right.0) || share_a_term(&left, &right)))
}

fn degree(ring: &Ring, polynomial: &Polynomial) -> usize {
    let total = |monomial| (0..ring.variables.len()).map(|index| ring.exponent(monomial, index)).sum();
    polynomial.iter().map(|(monomial, _)| total(*monomial)).max().unwrap_or(0)
}

fn share_a_term(left: &Quotient, right: &Quotient) -> bool {
    left.0.iter().any(|(monomial, ours)| {
        let found = right.0.binary_search_by_key(monomial, |(other, _)| *other);
        found.is_ok_and(|index| ours * &right.1[0].1 == &right.0[index].1 * &left.1[0].1)
    })
}

/// Whether the side is written with nothing left to multiply out or add up.
fn is_collected(side: &Node, expanded: &Polynomial) -> bool {
    let terms = if side.kind == Sum { side.args } else { std::slice::from_ref(side) };
    terms.len() == expanded.len() && terms.iter().all(is_monomial)
}

fn is_monomial(term: &Node) -> bool {
    match term.kind {
        Negative => is_monomial(&term.args[0]),
        Implicit => {
            let factors = &term.args[usize::from(term.args[0].kind == Number)..];
            let mut names: Vec<_> = factors.iter().filter_map(variable_of).collect();
            names.sort_unstable();
            names.dedup();
            names.len() == factors.len()
        }
        _ => term.kind == Number || variable_of(term).is_some(),
    }
}

fn variable_of<'a>(factor: &Node<'a>) -> Option<&'a [u8]> {
    let base = if factor.kind == Power { &factor.args[0] } else { factor };
    (base.kind == Variable).then_some(base.text)
}
