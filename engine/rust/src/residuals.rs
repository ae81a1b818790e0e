//! Sides in floating point, where a part that has no value of its own counts as one more unknown.

use crate::floats;
use crate::scan::Source;
use crate::tree::{Node, NodeKind, NodeKind::*};

pub type Lookup<'f> = &'f dyn Fn(&[u8]) -> f64;
/// A function's name and its arguments.
pub type Application<'a> = (&'a [u8], &'a [Node<'a>]);

/// The name of a variable, or the spelling of a part that has no value of its own.
#[inline]
pub fn unknown<'a>(source: Source<'a>, node: &Node<'a>) -> Option<&'a [u8]> {
    let is_numeric = || source.vocabulary.calls.get(node.text).is_some_and(|role| role == "numeric");
    let name = match node.kind {
        Variable => node.text,
        Call if node.text == b"plusminus" || is_numeric() => return None,
        Call | Name | Unread => source.text.get(node.start..node.end)?,
        _ => return None,
    };
    (!name.is_empty()).then_some(name)
}

pub fn add_unknowns<'a>(source: Source<'a>, node: &Node<'a>, names: &mut Vec<&'a [u8]>) {
    match unknown(source, node) {
        Some(name) if names.contains(&name) => {}
        Some(name) => names.push(name),
        None => node.args.iter().for_each(|argument| add_unknowns(source, argument, names)),
    }
}

/// Reads `f(a, b)` or `p(a)`.
pub fn application<'a>(node: &Node<'a>) -> Option<Application<'a>> {
    let (name, arguments) = node.args.split_first().filter(|(name, _)| name.kind == Variable)?;
    match arguments {
        [_, ..] if node.is_call(b"apply") => Some((name.text, arguments)),
        [group] if node.kind == Implicit && group.kind == Group => Some((name.text, group.args)),
        _ => None,
    }
}

/// NaN where there is none.
pub fn value<'a>(source: Source<'a>, node: &Node<'a>, lookup: Lookup) -> f64 {
    if let Some(name) = unknown(source, node) {
        return lookup(name);
    }
    let is_arithmetic =
        matches!(node.kind, Sum | Product | Implicit | Negative | Inverse | Fraction | Power | Group | Unit);
    if !is_arithmetic && !node.is_call(b"plusminus") {
        return floats::approximate(node, lookup);
    }
    let values = node.args.iter().map(|argument| value(source, argument, lookup));
    let result = values.reduce(|first, second| combine(node.kind, first, second)).unwrap_or(f64::NAN);
    let result = match node.kind {
        Negative => -result,
        Inverse => 1.0 / result,
        _ => result,
    };
    if result.is_finite() { result } else { f64::NAN }
}

fn combine(kind: NodeKind, first: f64, second: f64) -> f64 {
    match kind {
        Sum => first + second,
        Fraction => first / second,
        Power => first.powf(second),
        _ => first * second,
    }
}

/// By the secant method, which takes one step for a line. NaN if it does not settle.
pub fn root(residual: &dyn Fn(f64) -> f64, start: f64) -> f64 {
    let (mut before, mut now) = (start, start + 1.0);
    let mut at_before = residual(before);
    for _ in 0..12 {
        let at_now = residual(now);
        if at_now == 0.0 {
            return now;
        }
        if at_now == at_before || (at_now - at_before).is_nan() {
            break;
        }
        (before, now, at_before) = (now, now - at_now * (now - before) / (at_now - at_before), at_now);
        if (now - before).abs() <= 1e-9 * now.abs() + 1e-15 {
            return now;
        }
    }
    f64::NAN
}

pub fn crosses_zero(residual: &dyn Fn(f64) -> f64, near: f64, tolerance: f64) -> bool {
    let margin = near.abs() * tolerance + 1e-14;
    !near.is_nan() && residual(near - margin) * residual(near + margin) <= 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_root_or_says_that_it_did_not() {
        assert!(crosses_zero(&|x| x * x - 2.0, root(&|x| x * x - 2.0, 1.3), 1e-12));
        assert!(root(&|x| x * x + 1.0, 1.3).is_nan());
    }
}
