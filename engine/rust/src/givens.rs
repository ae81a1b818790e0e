//! The names and functions that the text has given a meaning, and the screen for formulas that use them.

use rustc_hash::FxHashMap;

use crate::floats;
use crate::residuals::{self, application};
use crate::scan::Source;
use crate::tree::{Link, Node, NodeKind, Relation};

pub const REACH: usize = 1500;
const FUNCTION_REACH: usize = 4000;

pub struct Givens<'a> {
    pub source: Source<'a>,
    /// The latest expression for each.
    names: FxHashMap<&'a [u8], &'a Node<'a>>,
    /// The parameter and the body.
    functions: FxHashMap<&'a [u8], (&'a [u8], &'a Node<'a>)>,
}

impl<'a> Givens<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Givens { source, names: FxHashMap::default(), functions: FxHashMap::default() }
    }

    /// Takes the chain `head = first = … = last`.
    pub fn record(&mut self, head: &'a Node<'a>, first: &'a Node<'a>, last: &'a Node<'a>) {
        let is_variable = |node: &Node| node.kind == NodeKind::Variable;
        if let Some((name, parameter)) = application(head).filter(|(_, argument)| is_variable(argument)) {
            if first.any(&is_variable) {
                self.functions.insert(name, (parameter.text, first));
            }
        } else if let Some(name) = residuals::unknown(self.source, head) {
            self.names.insert(name, last);
        }
    }

    pub fn expression(&self, name: &[u8], offset: usize) -> Option<&'a Node<'a>> {
        self.names.get(name).copied().filter(|node| offset <= node.end + REACH)
    }

    fn number(&self, name: &[u8], offset: usize) -> f64 {
        self.expression(name, offset).map_or(f64::NAN, |node| floats::approximate(node, &|_| f64::NAN))
    }

    pub fn has_number(&self, name: &[u8], offset: usize) -> bool {
        !self.number(name, offset).is_nan()
    }

    fn evaluate(&self, side: &'a Node<'a>, offset: usize) -> f64 {
        let apply = |node: &'a Node<'a>| {
            let (name, argument) = application(node)?;
            let &(parameter, body) =
                self.functions.get(name).filter(|(_, body)| offset <= body.end + FUNCTION_REACH)?;
            let argument = self.evaluate(argument, offset);
            let lookup = |name: &[u8]| if name == parameter { argument } else { f64::NAN };
            Some(residuals::value(self.source, body, &lookup, None))
        };
        residuals::value(self.source, side, &|name| self.number(name, offset), Some(&apply))
    }

    pub fn is_applied(&self, side: &Node<'a>) -> bool {
        side.any(&|node| application(node).is_some_and(|(name, _)| self.functions.contains_key(name)))
    }

    /// Whether both sides have values, and they differ.
    pub fn refute(&self, link: &Link<'a>) -> bool {
        let left = self.evaluate(link.left, link.start());
        !left.is_nan()
            && (left - self.evaluate(link.right, link.start())).abs()
                > tolerance(link.relation, link.right) * left.abs()
    }
}

/// How far off a side can be and yet be sure to pass as rounded.
pub fn tolerance(relation: Relation, right: &Node) -> f64 {
    let is_decimal = |node: &Node| node.kind == NodeKind::Number && node.text.contains(&b'.');
    if relation == Relation::Approximate || right.any(&is_decimal) { 1e-4 } else { 1e-12 }
}
