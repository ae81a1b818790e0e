//! Settles the links that need no judgement, and names the kind of rule that each other link needs.

use crate::bytes::is_digits;
use crate::floats;
use crate::fractions::Rational;
use crate::polynomials::Ring;
use crate::rationals::{Exact, Failure, evaluate};
use crate::tree::{Link, Node, NodeKind, Relation, Relation::*, Status};
use crate::vocabulary::{Measure, Vocabulary};

/// A link's status, and the kind of candidate that it is, if any.
pub type Outcome = (Status, Option<&'static str>);
const HOLDS: Outcome = (Status::Holds, None);
const SUM: Outcome = (Status::Undecided, Some("sum"));

pub fn is_equality(relation: Relation) -> bool {
    matches!(relation, Equal | Identical | Rewrite)
}

/// What one side is made of.
#[derive(Clone, Default)]
pub struct Survey<'a> {
    /// Sorted, each once.
    pub variables: Vec<&'a [u8]>,
    pub measures: Vec<&'a Measure>,
    pub opaque: bool,
    pub advanced: bool,
    pub pi: bool,
}

impl<'a> Survey<'a> {
    pub fn new(node: &Node<'a>, vocabulary: &'a Vocabulary) -> Self {
        let mut survey = Survey::default();
        survey.add(node, vocabulary);
        survey.variables.sort_unstable();
        survey.variables.dedup();
        survey
    }

    fn add(&mut self, node: &Node<'a>, vocabulary: &'a Vocabulary) {
        match node.kind {
            NodeKind::Variable => self.variables.push(node.text),
            NodeKind::Constant => self.pi = true,
            NodeKind::Name => self.opaque = true,
            NodeKind::Unit => self.measures.extend(vocabulary.units.get(node.text)),
            NodeKind::Call => match vocabulary.calls.get(node.text) {
                Some(role) => self.advanced |= role == "advanced",
                None => self.opaque |= node.text != b"row",
            },
            _ => {}
        }
        for argument in node.args.iter().filter(|argument| argument.kind != NodeKind::Number) {
            self.add(argument, vocabulary);
        }
    }

    /// Whether all of its variables are the other's too.
    pub fn is_within(&self, other: &Survey) -> bool {
        self.variables.iter().all(|name| other.variables.binary_search(name).is_ok())
    }
}

/// The sorted names that a ring for these sides needs.
pub fn ring_names<'a>(surveys: &[&Survey<'a>]) -> Vec<&'a [u8]> {
    let mut names: Vec<&[u8]> = surveys.iter().flat_map(|survey| &survey.variables).copied().collect();
    if surveys.iter().any(|survey| survey.pi) {
        names.push(b"pi");
    }
    names.sort_unstable();
    names.dedup();
    names
}

pub fn screen(
    link: &Link,
    left: &Survey,
    right: &Survey,
    has_identity_cue: &dyn Fn(&Link) -> bool,
) -> Outcome {
    let sides = [link.left, link.right];
    if let Some(side) = sides.iter().find(|side| side.kind == NodeKind::Unread) {
        return (Status::from_name(side.text).unwrap_or(Status::Unread), None);
    }
    let defines = sides.iter().any(|side| matches!(side.kind, NodeKind::Variable | NodeKind::Name));
    // `d/dx x^2 = x` defines nothing, because the lone variable is on both sides.
    let shares_variable = || left.variables.iter().any(|name| right.variables.binary_search(name).is_ok());
    if (left.advanced || right.advanced) && (!defines || shares_variable()) {
        return (Status::Undecided, Some("advanced"));
    }
    if left.opaque || right.opaque || left.advanced || right.advanced {
        return (Status::Symbols, None);
    }
    if left.variables.is_empty() && right.variables.is_empty() {
        return screen_numbers(link, left.measures.iter().chain(&right.measures).copied());
    }
    if left.variables.iter().chain(&right.variables).all(|name| matches!(*name, b"e" | b"i")) && !defines {
        return (Status::Equation, Some("constants"));
    }
    if !is_equality(link.relation) {
        return (if link.relation == Approximate { Status::Equation } else { Status::Inequality }, None);
    }
    screen_algebra(link, left, right, has_identity_cue)
}

fn screen_numbers<'a>(link: &Link, measures: impl Iterator<Item = &'a Measure> + Clone) -> Outcome {
    let converts =
        |first: &Measure| measures.clone().any(|second| first.0 == second.0 && first.1 != second.1);
    if measures.clone().take(8).any(converts) {
        return SUM;
    }
    match holds_exactly(link) {
        Ok(true) => return HOLDS,
        Ok(false) | Err(Failure::ZeroDivision) => {}
        // A congruence can be decided without the huge value.
        Err(Failure::Limit) => {
            return (Status::Limit, matches!(link.right.text, b"modulo" | b"mod").then_some("sum"));
        }
        Err(Failure::Inexact) => {
            let [left, right] = [link.left, link.right].map(|side| floats::approximate(side, &|_| f64::NAN));
            if floats::agree(left, right) {
                return if matches!(link.relation, Less | Greater | Unequal) { SUM } else { HOLDS };
            }
            if matches!(link.relation, Less | Greater | AtMost | AtLeast) && !(left + right).is_nan() {
                return if (left < right) == matches!(link.relation, Less | AtMost) { HOLDS } else { SUM };
            }
        }
    }
    if link.relation == Equal && is_label(link) { (Status::Label, None) } else { SUM }
}

/// Two plain whole numbers that open a chain, as in "Option 2 = 15".
fn is_label(link: &Link) -> bool {
    [link.left, link.right].iter().all(|side| side.kind == NodeKind::Number && is_digits(side.text))
        && !link.chained
}

fn holds_exactly(link: &Link) -> Exact<bool> {
    let right = link.right;
    if right.is_call(b"modulo") && is_equality(link.relation) {
        let (difference, modulus) =
            (evaluate(link.left)? - evaluate(&right.args[0])?, evaluate(&right.args[1])?);
        return Ok(difference.is_whole()
            && modulus.is_whole()
            && difference.checked_div(modulus).ok_or(Failure::ZeroDivision)?.is_whole());
    }
    Ok(compares(&evaluate(link.left)?, link.relation, &evaluate(right)?))
}

pub fn compares(left: &Rational, relation: Relation, right: &Rational) -> bool {
    match relation {
        Less => left < right,
        Greater => left > right,
        AtMost => left <= right,
        AtLeast => left >= right,
        Unequal => left != right,
        Equal | Approximate | Identical | Rewrite => left == right,
    }
}

fn screen_algebra(
    link: &Link,
    left: &Survey,
    right: &Survey,
    has_identity_cue: &dyn Fn(&Link) -> bool,
) -> Outcome {
    let at_sample =
        [link.left, link.right].map(|side| floats::approximate(side, &|name| floats::sample(name, 0)));
    let same_variables = left.variables == right.variables;
    // Rounding can hide an identity whose terms cancel, so only a clear difference rules one out.
    let clearly_differ = (at_sample[0] - at_sample[1]).abs() > 1e-6 * (1.0 + at_sample[0].abs());
    if !clearly_differ {
        let names = ring_names(&[left, right]);
        match Ring::new(&names).and_then(|mut ring| ring.difference(link.left, link.right)) {
            Ok((top, _)) if top.is_empty() => return HOLDS,
            Err(Failure::Limit) => return (Status::Limit, None),
            Err(_) if floats::agree(at_sample[0], at_sample[1]) => return (Status::Sampled, None),
            _ => {}
        }
    }
    if link.left.kind == NodeKind::Variable || left.variables.is_empty() {
        return (Status::Equation, None);
    }
    let claimed = || link.relation != Equal || (right.is_within(left) && has_identity_cue(link));
    (Status::Equation, (same_variables || claimed()).then_some("identity"))
}
