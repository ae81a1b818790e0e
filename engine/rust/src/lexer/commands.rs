//! The lexer's methods for LaTeX commands.

use super::{Lexer, patterns};
use crate::bytes::{find, slice, strip_end};
use crate::tokens::{Kind, Kind::*};

impl<'a> Lexer<'a, '_> {
    pub(super) fn command(&mut self, text: &'a [u8], position: usize) -> usize {
        let stop = patterns::command_end(text, position);
        let Some(command) = self.source.vocabulary.commands.get(&text[position..stop]) else {
            return self.emit(Unknown, b"", position, stop);
        };
        match command.kind {
            Size => {
                self.sized = Some(position);
                stop
            }
            Newline => self.spelled(Newline, &command.value, position, patterns::row_spacing_end(text, stop)),
            Text | Drop | Opaque | Begin | End => self.with_argument(command.kind, text, position, stop),
            kind => self.spelled(kind, &command.value, position, stop),
        }
    }

    fn with_argument(&mut self, kind: Kind, text: &'a [u8], position: usize, stop: usize) -> usize {
        let Some((inner, inner_end)) = patterns::argument(text, stop) else {
            return self.emit(Unknown, b"", position, stop);
        };
        let end = inner_end + 1;
        match kind {
            Text => self.text_command(position, inner, inner_end),
            Opaque => _ = self.emit(if self.math { Unknown } else { Word }, b"", position, end),
            Drop => {}
            _ => {
                return self.environment(kind, strip_end(&text[inner..inner_end], b"*"), text, position, end);
            }
        }
        end
    }

    /// Words in math name a unit or an operand; anything else there is read as the prose that it is.
    fn text_command(&mut self, start: usize, inner: usize, inner_end: usize) {
        let (text, end) = (self.source.text, inner_end + 1);
        let (math, depth, first) = (self.math, self.depth, self.tokens.len());
        if find(&text[..inner_end], inner, br"\text").is_some() {
            self.emit(Unknown, b"", start, end);
            return;
        }
        self.run(inner, inner_end, false);
        (self.math, self.depth) = (math, depth);
        let tokens = &mut self.tokens[first..];
        let mut words = tokens.iter().filter(|token| token.kind != Hedge).copied();
        let Some(head) = words.next().filter(|_| math) else { return };
        let (last, alone) = words.next_back().map_or((head, true), |last| (last, false));
        let content = slice(text, head.start, last.end);
        let is_notation = matches!(head.kind, Number | Currency | Relation | Of | Scale | Percent)
            || (alone
                && !matches!(head.kind, Word | Plain | Letter)
                && !self.source.vocabulary.is_unit(content));
        if is_notation || matches!(content, b"e" | b"i" | b"d") || (head.kind == Open && last.kind == Number)
        {
            tokens[0].start = start;
            tokens[tokens.len() - 1].end = end;
            for token in tokens {
                token.math = !matches!(token.kind, Word | Of);
            }
            return;
        }
        self.tokens.truncate(first);
        let ends_clause =
            matches!(head.kind, Stop | Joiner | Comma) || matches!(last.kind, Colon | Stop | Comma);
        self.emit(if ends_clause { Stop } else { Text }, content, start, end);
    }

    fn environment(&mut self, kind: Kind, name: &[u8], text: &[u8], start: usize, mut stop: usize) -> usize {
        let role = self.source.vocabulary.environment(name);
        let value: &[u8] = if role == "det" { b"det" } else { b"matrix" };
        if kind == End {
            let is_matrix = self.matrices.pop().unwrap_or(false);
            return self.emit(if is_matrix { Close } else { Stop }, value, start, stop);
        }
        let previous = self.previous();
        let bracketed = previous.kind == Bar || previous.is(Open, b"(") || previous.is(Open, b"[");
        let is_matrix = matches!(role, "matrix" | "det") || (name == b"array" && bracketed);
        if matches!(name, b"array" | b"alignat") || role == "table" {
            stop = patterns::argument(text, stop).map_or(stop, |(_, inner_end)| inner_end + 1);
        }
        self.matrices.push(is_matrix);
        self.emit(if is_matrix { Open } else { Stop }, value, start, stop)
    }
}
