//! Multiplies out expressions on their own, from text to rational functions. One method for each level.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::bytes::{is_digits, partition};
use crate::expressions::{Piece, read_pieces};
use crate::limits::{MAX_BITS, MAX_DEGREE, MAX_DIGITS, MAX_VARIABLES};
use crate::polynomials::{Monomial, Polynomial, Quotient, Ring, collected, is_one, negate, one};
use crate::rationals::{Exact, Failure, number_value};
use crate::refusals::{Refusable, Refusal, refuse};
use crate::scan::Source;
use crate::tokens::Kind::*;
use crate::vocabulary::Vocabulary;

/// Somebody asked for this very answer, so it may cost more than a claim in a document.
const TERM_PRODUCTS: usize = 5_000_000;
const NESTING: usize = 100;

pub struct Expansion<'a> {
    pub variables: Vec<&'a [u8]>,
    /// One for each expression.
    pub values: Vec<Quotient>,
    /// The numerator of the first less the second, where there are two.
    pub difference: Polynomial,
    /// Where one is zero, an expression is undefined.
    pub divisors: Vec<Polynomial>,
}

/// Whether two expressions are the same rational function.
pub fn compare(first: Source, second: Source, simple: bool) -> Refusable<bool> {
    Ok(expand(&[first, second], simple)?.difference.is_empty())
}

/// `simple` allows one variable, integers and no division.
pub fn expand<'a>(texts: &[Source<'a>], simple: bool) -> Refusable<Expansion<'a>> {
    let on = |side| move |refusal| Refusal { side: Some(side), ..refusal };
    let (mut sides, mut variables) = (Vec::new(), Vec::new());
    for (side, &source) in texts.iter().enumerate() {
        sides.push(read_pieces(source).map_err(on(side))?);
        admit(&sides[side], &mut variables, simple).map_err(on(side))?;
    }
    variables.sort_unstable();
    let mut ring = Ring::with_budget(&variables, TERM_PRODUCTS)?;
    let (mut values, mut divisors) = (Vec::new(), Vec::new());
    for (side, pieces) in sides.iter().enumerate() {
        let (ring, divisors, vocabulary) = (&mut ring, &mut divisors, texts[side].vocabulary);
        let expander = Expander { pieces, ring, divisors, vocabulary, simple, index: 0, depth: 0 };
        values.push(expander.whole().map_err(on(side))?);
    }
    let difference = match &values[..] {
        [first, second] if first != second => ring.subtract(first.clone(), second.clone())?.0,
        _ => Vec::new(),
    };
    Ok(Expansion { variables, values, difference, divisors })
}

/// Adds the variables to `names`, and refuses what is outside the scope.
fn admit<'a>(pieces: &[Piece<'a>], names: &mut Vec<&'a [u8]>, simple: bool) -> Refusable<()> {
    for &Piece { kind, value, start, end } in pieces {
        if kind == Letter && index_of(names, value).is_none() {
            names.push(value);
            if names.len() > MAX_VARIABLES {
                return refuse("variables", start, end);
            }
        }
        if simple
            && (names.len() > 1
                || matches!(kind, Divide | Fraction)
                || value.contains(&b'.')
                || value == b"pi")
        {
            return refuse("scope", start, end);
        }
    }
    Ok(())
}

fn index_of(names: &[&[u8]], wanted: &[u8]) -> Option<usize> {
    names.iter().position(|name| name.iter().eq(wanted))
}

struct Expander<'a, 'names> {
    pieces: &'a [Piece<'a>],
    ring: &'a mut Ring<'names>,
    divisors: &'a mut Vec<Polynomial>,
    vocabulary: &'a Vocabulary,
    simple: bool,
    index: usize,
    depth: usize,
}

impl<'a> Expander<'a, '_> {
    fn piece(&self) -> &'a Piece<'a> {
        &self.pieces[self.index]
    }

    fn take(&mut self) -> &'a Piece<'a> {
        self.index += 1;
        &self.pieces[self.index - 1]
    }

    /// For the text from `start` through the last piece taken.
    fn refusal<T>(&self, cause: &'static str, start: usize) -> Refusable<T> {
        refuse(cause, start, self.pieces[self.index - 1].end)
    }

    fn misplaced<T>(&self) -> Refusable<T> {
        let cause = match self.piece().kind {
            Stop => "unfinished",
            Number => "operator",
            _ => "unexpected",
        };
        refuse(cause, self.piece().start, self.piece().end)
    }

    fn nested(&mut self, level: fn(&mut Self) -> Refusable<Quotient>) -> Refusable<Quotient> {
        if self.depth == NESTING {
            return refuse("nesting", 0, 0);
        }
        self.depth += 1;
        let value = level(self);
        self.depth -= 1;
        value
    }

    fn at_sign(&self) -> bool {
        matches!(self.piece().kind, Plus | Minus)
    }

    fn at_factor(&self) -> bool {
        matches!(self.piece().kind, Letter | Open | Fraction)
    }

    fn whole(mut self) -> Refusable<Quotient> {
        let value = self.sum()?;
        if self.piece().kind == Stop { Ok(value) } else { self.misplaced() }
    }

    fn sum(&mut self) -> Refusable<Quotient> {
        let first = self.product()?;
        if !self.at_sign() {
            return Ok(first);
        }
        let mut terms = Vec::with_capacity(4);
        terms.push(first);
        while self.at_sign() {
            terms.push(self.product()?);
        }
        Ok(self.ring.add(terms)?)
    }

    fn product(&mut self) -> Refusable<Quotient> {
        let start = self.piece().start;
        let mut value = self.signed()?;
        loop {
            let factor = match self.piece().kind {
                Times => {
                    self.take();
                    self.signed()?
                }
                Divide => {
                    self.take();
                    let divisor = self.signed()?;
                    let factor = self.inverse(divisor, start)?;
                    if self.at_factor() {
                        return refuse("divisor", start, self.piece().end);
                    }
                    factor
                }
                _ if self.at_factor() => {
                    self.check_side_by_side()?;
                    self.raised()?
                }
                _ => return Ok(value),
            };
            value = self.times(value, &factor)?;
        }
    }

    /// Refuses `f(x + 1)`, `P(x)` and `2\frac{1}{2}`, which need not be products.
    fn check_side_by_side(&self) -> Refusable<()> {
        let (before, ahead) = (&self.pieces[self.index - 1], &self.pieces[self.index..]);
        if before.kind == Letter && ahead[0].value == b"(" {
            let of_variable =
                ahead[1].kind == Letter && ahead[1].value != before.value && ahead[2].kind == Close;
            let letter = partition(before.value, b'_').0;
            if of_variable || self.vocabulary.function_letters.iter().any(|function| function == letter) {
                return refuse("applied", before.start, ahead[0].end);
            }
        } else if before.kind == Number && ahead[0].kind == Fraction {
            let is_own_factor = self.index < 2 || !matches!(self.pieces[self.index - 2].kind, Power | Number);
            let inside = ahead[1..].iter().take(6).filter(|piece| piece.value != b"{").take(2);
            if is_own_factor && inside.clone().filter(|piece| piece.kind == Number).count() == 2 {
                return refuse("mixed", before.start, inside.last().map_or(0, |piece| piece.end));
            }
        }
        Ok(())
    }

    fn signed(&mut self) -> Refusable<Quotient> {
        let mut negative = false;
        while self.at_sign() {
            negative ^= self.take().kind == Minus;
        }
        let (top, bottom) = self.raised()?;
        Ok((if negative { negate(top) } else { top }, bottom))
    }

    fn raised(&mut self) -> Refusable<Quotient> {
        let start = self.piece().start;
        let mut base = self.atom()?;
        if !matches!(self.piece().kind, Power | Superscript) {
            return Ok(base);
        }
        let count = self.exponent()?;
        if count < IBig::ZERO {
            base = if self.simple { self.refusal("scope", start) } else { self.inverse(base, start) }?;
        }
        if base.0.is_empty() && count.is_zero() {
            return self.refusal("undefined", start);
        }
        let count = usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX);
        Ok((power(self.ring, base.0, count)?, power(self.ring, base.1, count)?))
    }

    fn exponent(&mut self) -> Refusable<IBig> {
        let sign = self.take();
        if sign.kind == Superscript {
            let digits = sign.value.strip_prefix(b"-").unwrap_or(sign.value);
            if !is_digits(digits) {
                return self.refusal("exponent", sign.start);
            }
            let count = number(digits)?.0.pop().unwrap_or_default().1;
            return Ok(if digits == sign.value { count } else { -count });
        }
        let start = self.piece().start;
        let (top, bottom) = self.nested(Self::signed)?;
        match (&top[..], &bottom[..]) {
            ([], [(0, _)]) => Ok(IBig::ZERO),
            ([(0, top)], [(0, bottom)]) if (top % bottom).is_zero() => Ok(top / bottom),
            _ => self.refusal("exponent", start),
        }
    }

    fn atom(&mut self) -> Refusable<Quotient> {
        match self.piece().kind {
            Number => Ok(number(self.take().value)?),
            Letter => {
                let index =
                    index_of(self.ring.variables, self.take().value).expect("every letter was admitted");
                Ok((vec![(1 << (self.ring.width * index), IBig::ONE)], one()))
            }
            Fraction => {
                let start = self.take().start;
                let (top, bottom) = (self.argument()?, self.argument()?);
                let factor = self.inverse(bottom, start)?;
                self.times(top, &factor)
            }
            Open => {
                let opener = self.take();
                let value = self.nested(Self::sum)?;
                match self.piece().kind {
                    Stop => refuse("unclosed", opener.start, opener.end),
                    Close if self.piece().value == opener.value => {
                        self.take();
                        Ok(value)
                    }
                    _ => self.misplaced(),
                }
            }
            _ => self.misplaced(),
        }
    }

    fn argument(&mut self) -> Refusable<Quotient> {
        match (self.piece().kind, self.piece().value) {
            (Letter, _) | (Number, [_]) | (Open, b"{") => self.atom(),
            _ => self.misplaced(),
        }
    }

    fn times(&mut self, first: Quotient, second: &Quotient) -> Refusable<Quotient> {
        Ok((self.ring.multiply(first.0, &second.0)?, self.ring.multiply(first.1, &second.1)?))
    }

    fn inverse(&mut self, (top, bottom): Quotient, start: usize) -> Refusable<Quotient> {
        match top[..] {
            [] => return self.refusal("undefined", start),
            [(0, _)] => {}
            _ => self.divisors.push(top.clone()),
        }
        Ok((bottom, top))
    }
}

fn number(literal: &[u8]) -> Exact<Quotient> {
    if literal.len() > MAX_DIGITS {
        return Err(Failure::Limit);
    }
    let (top, bottom) = number_value(literal)?.into_parts();
    Ok((if top.is_zero() { Vec::new() } else { vec![(0, top)] }, vec![(0, bottom.into())]))
}

/// By the binomial theorem on one term and the rest, which is far less work than multiplying up.
pub fn power(ring: &mut Ring, mut base: Polynomial, count: usize) -> Exact<Polynomial> {
    if count > MAX_DEGREE {
        return Err(Failure::Limit);
    }
    if count == 0 {
        return Ok(one());
    }
    if count == 1 || base.is_empty() || is_one(&base) {
        return Ok(base);
    }
    let bits = (base.iter().map(|term| (&term.1).unsigned_abs()).sum::<UBig>() - UBig::ONE).bit_len();
    let highest =
        (0..ring.variables.len()).map(|index| ring.highest_exponent(&base, index)).max().unwrap_or(0);
    if bits * count > MAX_BITS || highest * count > ring.max_exponent {
        return Err(Failure::Limit);
    }
    let (head, coefficient) = base.remove(0);
    let mut ways = coefficient.pow(count);
    let mut terms = vec![(head * count as Monomial, ways.clone())];
    if base.is_empty() {
        return Ok(terms);
    }
    let mut rest_power = one();
    for taken in 1..=count {
        ways = ways * (count - taken + 1) / (&coefficient * taken);
        rest_power = ring.multiply(rest_power, &base)?;
        terms.extend(
            ring.multiply(rest_power.clone(), &vec![(head * (count - taken) as Monomial, ways.clone())])?,
        );
    }
    Ok(collected(terms))
}
