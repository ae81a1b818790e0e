//! Turns a stretch of folded text into tokens. What needs a token's neighbours is left to `phrases.rs`.
//!
//! Where `lexer.py` passes `end`, the methods here pass the text cut off there.

mod commands;
mod patterns;

use crate::bytes::{at, find_byte, skip, starts_at};
use crate::numerals::{Commas, digits_end, joined, read_numeral};
use crate::scan::Source;
use crate::tokens::{EDGE, Kind, Kind::*, Token};
use crate::tree::{Region, RegionKind, Syntax};
use crate::vocabulary::{BREAK, IDEOGRAPH, LETTER};

const LONGEST_PRODUCT_OF_LETTERS: usize = 4;

pub struct Lexer<'a, 'tokens> {
    source: Source<'a>,
    pub quoted: bool,
    pub in_table: bool,
    tokens: &'tokens mut Vec<Token<'a>>,
    spaced: bool,
    math: bool,
    /// Of round, square and angle brackets.
    depth: usize,
    /// For each open environment, whether it is one.
    matrices: Vec<bool>,
    /// Where a `\left` or `\big` before the next token starts.
    sized: Option<usize>,
}

impl<'a, 'tokens> Lexer<'a, 'tokens> {
    /// Writes over `tokens`, so that one buffer serves a whole text.
    pub fn new(source: Source<'a>, tokens: &'tokens mut Vec<Token<'a>>) -> Self {
        tokens.clear();
        tokens.push(EDGE);
        Lexer {
            source,
            quoted: false,
            in_table: false,
            tokens,
            spaced: true,
            math: false,
            depth: 0,
            matrices: Vec::new(),
            sized: None,
        }
    }

    fn previous(&self) -> &Token<'a> {
        self.tokens.last().unwrap_or(&EDGE)
    }

    #[inline(always)]
    fn emit(&mut self, kind: Kind, value: &'a [u8], start: usize, end: usize) -> usize {
        self.tokens.push(Token::new(
            kind,
            value,
            self.sized.take().unwrap_or(start),
            end,
            self.spaced,
            self.math,
        ));
        self.spaced = false;
        end
    }

    /// Reads prose. A math or code region in it becomes one bracketed operand.
    pub fn prose(&mut self, mut start: usize, end: usize, regions: &[Region]) {
        let text = self.source.text;
        if start == 0 || text[start - 1] == b'\n' {
            start = self.line_start(&text[..regions.first().map_or(end, |first| first.start)], start);
        }
        for region in regions {
            self.run(start, region.start, false);
            start = region.end;
            if region.kind.is_math() {
                self.emit(Open, b"$", region.start, region.inner_start);
                self.run(region.inner_start, region.inner_end, region.kind != RegionKind::Code);
                self.math = false;
                self.emit(Close, b"$", region.inner_end, region.end);
            } else if region.kind != RegionKind::Silent {
                self.emit(
                    if region.kind == RegionKind::Opaque { Word } else { Stop },
                    b"",
                    region.start,
                    region.end,
                );
            }
        }
        self.run(start, end, false);
    }

    pub fn run(&mut self, mut position: usize, end: usize, math: bool) {
        let text = &self.source.text[..end];
        self.math = math;
        self.depth = 0;
        loop {
            // Many tokens follow one space, which is passed without a branch to mispredict.
            let is_space = at(text, position) == b' ';
            self.spaced |= is_space;
            position += usize::from(is_space);
            let Some(&character) = text.get(position) else { break };
            position = match character {
                b' ' | b'\t' => {
                    self.spaced = true;
                    position + 1
                }
                b'a'..=b'z' | b'A'..=b'Z' if math => self.letters(text, position),
                b'a'..=b'z' | b'A'..=b'Z' | LETTER | IDEOGRAPH => self.word(text, position),
                b'0'..=b'9' => self.number(text, position),
                b'.' if self.starts_decimal(text, position) => self.number(text, position),
                b'\n' => self.newline(text, position),
                b'\\' => self.command(text, position),
                _ => self.symbol(text, position),
            };
        }
    }

    fn newline(&mut self, text: &[u8], position: usize) -> usize {
        if !self.math {
            self.emit(if self.in_table { Stop } else { Newline }, b"", position, position + 1);
        }
        self.spaced = true;
        if !self.math {
            return self.line_start(text, position + 1);
        }
        if self.quoted { patterns::quote_marks_end(text, position + 1) } else { position + 1 }
    }

    fn line_start(&mut self, text: &[u8], position: usize) -> usize {
        if self.source.syntax == Syntax::Latex {
            return position;
        }
        let position = patterns::quote_marks_end(text, position);
        let markers_end = patterns::line_markers_end(text, position);
        if markers_end > position {
            self.emit(Stop, b"item", position, markers_end);
            self.spaced = true;
        }
        markers_end
    }

    fn starts_decimal(&self, text: &[u8], position: usize) -> bool {
        let glued = !self.spaced && matches!(self.previous().kind, Word | Number | Close | Unknown);
        at(text, position + 1).is_ascii_digit() && !glued
    }

    fn number(&mut self, text: &'a [u8], position: usize) -> usize {
        let previous = self.previous().kind;
        if previous == Fraction && text[position] != b'.' {
            // \frac12 takes one digit for each argument.
            let end = digits_end(&text[..text.len().min(position + 2)], position);
            for digit in position..end {
                self.emit(Number, &text[digit..=digit], digit, digit + 1);
            }
            return end;
        }
        if let Some(end) = patterns::plain_integer_end(text, position) {
            return self.emit(Number, &text[position..end], position, end);
        }
        if self.math && matches!(previous, Power | Subscript) {
            let stop = digits_end(text, position).max(position + 1);
            if at(text, stop) != b'.' || !at(text, stop + 1).is_ascii_digit() {
                let digits = if text[position] == b'.' { b"0" } else { &text[position..stop] };
                return self.emit(Number, digits, position, stop);
            }
        }
        let (value, stop) =
            read_numeral(text, position, self.comma_role(text, position), self.math, self.source.arena);
        self.emit(if value.is_empty() { Unknown } else { Number }, value, position, stop)
    }

    fn comma_role(&self, text: &[u8], position: usize) -> Commas {
        let previous = self.previous();
        if previous.kind == Comma && !self.spaced {
            return Commas::Separate;
        }
        if previous.kind == Open
            && previous.value != b"{"
            && self.tokens[self.tokens.len() - 2].kind == Function
        {
            return Commas::Separate;
        }
        if self.tokens[self.tokens.len() - 1 - usize::from(previous.kind == Minus)].is(Open, b"vector") {
            return Commas::Separate;
        }
        if self.math {
            return if self.depth > 0 { Commas::Group } else { Commas::Any };
        }
        if self.depth > 0 && matches!(previous.kind, Open | Minus) {
            let after = digits_end(text, digits_end(text, position) + 1);
            if matches!(at(text, after), b')' | b']') {
                return Commas::Group;
            }
        }
        Commas::Any
    }

    #[inline(always)]
    fn word(&mut self, text: &'a [u8], position: usize) -> usize {
        let stop = patterns::word_end(text, position);
        let word = &text[position..stop];
        for spelling in self.source.vocabulary.words.at_start(&text[position..], word.len()) {
            let after = position + spelling.text.len();
            if after == stop || is_phrase(&spelling.text, text, position) {
                return self.spelled(spelling.kind, &spelling.value, position, after);
            }
        }
        self.emit(if word.len() == 1 && word.is_ascii() { Letter } else { Word }, word, position, stop)
    }

    fn letters(&mut self, text: &'a [u8], position: usize) -> usize {
        let vocabulary = self.source.vocabulary;
        let stop = patterns::letters_end(text, position);
        let run = &text[position..stop];
        if run.len() == 1 {
            return self.emit(Letter, run, position, stop);
        }
        if self.spaced && self.previous().kind == Number && vocabulary.is_unit(run) {
            return self.emit(Text, run, position, stop);
        }
        for spelling in vocabulary.words.get(run) {
            if matches!(spelling.kind, Function | Loose) && spelling.text.len() == run.len() && run != b"tr" {
                return self.emit(spelling.kind, &spelling.value, position, stop);
            }
        }
        if run.iter().all(u8::is_ascii_uppercase) {
            return self.emit(Letter, run, position, stop);
        }
        if run.len() > LONGEST_PRODUCT_OF_LETTERS {
            return self.emit(Text, run, position, stop);
        }
        for index in position..stop {
            self.emit(Letter, &text[index..=index], index, index + 1);
        }
        stop
    }

    fn symbol(&mut self, text: &[u8], position: usize) -> usize {
        let next = position + 1;
        match text[position] {
            b'%' if self.source.syntax == Syntax::Latex => {
                find_byte(text, position, b'\n').unwrap_or(text.len())
            }
            b'=' if starts_at(text, position, b"===") => {
                let end = skip(text, position, |byte| byte == b'=');
                self.emit(Stop, b"", end - 1, end)
            }
            BREAK => self.emit(Stop, b"", position, next),
            b'|' if self.in_table && !self.math => self.emit(Stop, b"", position, next),
            b'!' if self.math => self.emit(Bang, b"", position, next),
            b'*' if self.math => self.emit(Times, b"", position, next),
            b'~' if self.math => {
                self.spaced = true;
                next
            }
            character => {
                let spellings = self.source.vocabulary.symbols(character);
                match spellings.iter().find(|spelling| starts_at(text, position, &spelling.text)) {
                    Some(found) => {
                        self.spelled(found.kind, &found.value, position, position + found.text.len())
                    }
                    None => self.emit(Unknown, b"", position, next),
                }
            }
        }
    }

    fn spelled(&mut self, mut kind: Kind, value: &'a [u8], start: usize, end: usize) -> usize {
        match kind {
            Open if matches!(value, b"(" | b"[" | b"vector") => self.depth += 1,
            Close if matches!(value, b"(" | b"[" | b"vector") => self.depth = self.depth.saturating_sub(1),
            Superscript | Lowered => return self.small_digit(kind, value, start, end),
            Raised => {
                self.emit(Kind::from_name(value).unwrap_or(Unknown), b"", start, start);
                return self.emit(Open, b"(", start, end);
            }
            Ignore | Stop if kind == Ignore || self.sized.is_some() => {
                self.sized = None;
                self.spaced |= matches!(self.source.text[start], b'\\' | b'&');
                return end;
            }
            Cell | Newline if self.matrices.last() == Some(&true) => {
                return self.emit(Comma, kind.name().as_bytes(), start, end);
            }
            Cell if self.in_table => kind = Stop,
            _ => {}
        }
        self.emit(kind, value, start, end)
    }

    fn small_digit(&mut self, kind: Kind, value: &'a [u8], start: usize, end: usize) -> usize {
        let previous = *self.previous();
        let continues = previous.end == start && previous.start < start && self.is_small(start - 1, kind);
        if continues && previous.kind == Number && value != b"-" {
            self.tokens.pop();
            self.tokens.push(Token { value: self.appended(previous.value, value), end, ..previous });
            return end;
        }
        if !continues {
            self.spaced = false;
            self.emit(if kind == Superscript { Power } else { Subscript }, b"", start, start);
        }
        self.emit(if value == b"-" { Minus } else { Number }, value, start, end)
    }

    /// Each digit copies the number into the arena, so one that is already too long to read stops growing.
    fn appended(&self, digits: &'a [u8], digit: &[u8]) -> &'a [u8] {
        if digits.len() > crate::limits::MAX_DIGITS {
            digits
        } else {
            joined(&[digits, digit], self.source.arena)
        }
    }

    fn is_small(&self, position: usize, kind: Kind) -> bool {
        self.source
            .vocabulary
            .symbols(self.source.text[position])
            .iter()
            .any(|spelling| spelling.kind == kind)
    }
}

fn is_phrase(spelling: &[u8], text: &[u8], position: usize) -> bool {
    let after = position + spelling.len();
    text.get(position..after).is_some_and(|written| {
        written.last().map(u8::to_ascii_lowercase).as_ref() == spelling.last()
            && written.eq_ignore_ascii_case(spelling)
    }) && !at(text, after).is_ascii_alphabetic()
}
