//! Cuts settled tokens into sides at relations and boundaries, and links the sides.

use std::ptr;

use crate::parser::parse_side;
use crate::scan::Source;
use crate::tokens::{BOUNDARIES, Kind, Token, WORDS};
use crate::tree::{Link, Mode, Node, Relation, Status};

type Side<'a> = Option<&'a Node<'a>>;

pub struct Linker<'a> {
    source: Source<'a>,
    pub links: Vec<Link<'a>>,
    /// A side, and the end of the `=` that nothing follows.
    pub unanswered: Vec<(&'a Node<'a>, usize)>,
    /// The side that ended the previous run of tokens.
    carried: Side<'a>,
}

impl<'a> Linker<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Linker { source, links: Vec::new(), unanswered: Vec::new(), carried: None }
    }

    pub fn read(&mut self, tokens: &[Token<'a>], mode: Mode) {
        let mut left: Side = None;
        let mut relation: Option<&Token> = None;
        let (mut first, mut index) = (1, 1);
        while let Some(token) = tokens.get(index) {
            let is_verb = joins_equations(relation, tokens, index);
            if token.kind == Kind::Relation && !is_verb {
                left = if index == 1 {
                    self.carried_to(token)
                } else {
                    self.close(left, relation, self.side(tokens, first, index), mode)
                };
                (relation, first) = (Some(token), index + 1);
            } else if is_verb || token.is_in(BOUNDARIES) {
                let is_last = index == tokens.len() - 1;
                if relation.is_some() || (is_last && mode != Mode::Prose) {
                    if let (Some(left), Some(relation)) = (left, relation)
                        && first == index
                        && relation.value == b"="
                        && token.kind == Kind::Stop
                    {
                        self.unanswered.push((left, relation.end));
                    }
                    self.carried = self.close(left, relation, self.side(tokens, first, index), mode);
                }
                (left, relation, first) = (None, None, index + 1);
            } else if token.partner > 0 {
                index = token.partner as usize;
            }
            index += 1;
        }
    }

    fn carried_to(&self, relation: &Token) -> Side<'a> {
        self.carried.filter(|side| self.source.text.get(side.end..relation.start).is_some_and(is_glue))
    }

    fn side(&self, tokens: &[Token<'a>], first: usize, last: usize) -> Side<'a> {
        if first == last {
            return None;
        }
        let node = if hangs_on(&tokens[first - 1], &tokens[first], &tokens[first + 1]) {
            Node::unread(tokens[first].start, tokens[last - 1].end, Status::Unread)
        } else {
            parse_side(self.source, tokens, first, last)
        };
        Some(self.source.arena.alloc(node))
    }

    fn close(&mut self, left: Side<'a>, relation: Option<&Token>, right: Side<'a>, mode: Mode) -> Side<'a> {
        let relation = relation.and_then(|token| Relation::from_name(token.value));
        if let (Some(left), Some(relation), Some(right)) = (left, relation, right) {
            let chained = self.links.last().is_some_and(|link| ptr::eq(link.right, left));
            self.links.push(Link { left, relation, right, chained, mode, status: Status::Undecided });
        }
        right
    }
}

/// What may stand between a side and the relation that carries it on in the next formula.
fn is_glue(mut between: &[u8]) -> bool {
    for _ in 0..60 {
        between = match between {
            [b' ' | b'\t' | b'\n' | b'$' | b'&' | b'*', rest @ ..] => rest,
            [b'\\', b'[' | b']' | b'(' | b')' | b'\\', rest @ ..] => rest,
            _ => break,
        };
    }
    between.is_empty()
}

/// Whether it is the verb of `2(x + 3) = 18 simplifies to 2x + 6 = 18`, which links no two sides.
fn joins_equations(pending: Option<&Token>, tokens: &[Token], mut index: usize) -> bool {
    let is_rewrite = |token: &Token| token.kind == Kind::Relation && token.value == b"rewrite";
    if !is_rewrite(&tokens[index]) || pending.is_none_or(is_rewrite) {
        return false;
    }
    loop {
        index = index.max(tokens[index].partner as usize) + 1;
        match &tokens[index] {
            token if token.is_in(BOUNDARIES) => return false,
            token if token.kind == Kind::Relation => return !is_rewrite(token),
            _ => {}
        }
    }
}

/// Whether a side's leading sign joins it to something that was not read, as in "cost - 3 + 4".
fn hangs_on(before: &Token, first: &Token, second: &Token) -> bool {
    if first.kind == Kind::Plus {
        return before.kind != Kind::Relation && (first.value == b"+" || before.is_in(WORDS));
    }
    first.kind == Kind::Minus && before.is_in(WORDS) && (second.spaced || !first.spaced)
}
