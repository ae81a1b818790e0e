//! Rational functions as pairs of sparse polynomials with integer coefficients.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

use crate::fractions::bit_length;
use crate::limits::{MAX_BITS, MAX_DEGREE, MAX_TERM_PRODUCTS, MAX_VARIABLES};
use crate::rationals::{Exact, Failure, evaluate};
use crate::tree::{Node, NodeKind::*};

/// Its exponents packed into one integer, the first variable's lowest, so that adding multiplies.
pub type Monomial = u128;
/// Sorted by monomial, with no zero coefficient.
pub type Polynomial = Vec<(Monomial, IBig)>;
pub type Quotient = (Polynomial, Polynomial);

pub fn one() -> Polynomial {
    vec![(0, IBig::ONE)]
}

pub fn is_one(polynomial: &Polynomial) -> bool {
    matches!(&polynomial[..], [(0, coefficient)] if coefficient.is_one())
}

/// The polynomials in some variables, with a budget of work.
pub struct Ring<'a> {
    pub variables: &'a [&'a [u8]],
    pub width: usize,
    pub max_exponent: usize,
    pub budget: usize,
}

impl<'a> Ring<'a> {
    pub fn new(variables: &'a [&'a [u8]]) -> Exact<Self> {
        Self::with_budget(variables, MAX_TERM_PRODUCTS)
    }

    pub fn with_budget(variables: &'a [&'a [u8]], budget: usize) -> Exact<Self> {
        if variables.len() > MAX_VARIABLES {
            return Err(Failure::Limit);
        }
        let width = (Monomial::BITS as usize / variables.len().max(1)).min(16);
        Ok(Ring { variables, width, max_exponent: ((1 << width) - 1).min(MAX_DEGREE), budget })
    }

    /// The exponent of the variable at `index`.
    pub fn exponent(&self, monomial: Monomial, index: usize) -> usize {
        (monomial >> (self.width * index)) as usize & ((1 << self.width) - 1)
    }

    pub fn highest_exponent(&self, polynomial: &Polynomial, index: usize) -> usize {
        polynomial.iter().map(|term| self.exponent(term.0, index)).max().unwrap_or(0)
    }

    pub fn multiply(&mut self, left: Polynomial, right: &Polynomial) -> Exact<Polynomial> {
        if is_one(&left) || right.is_empty() {
            return Ok(right.clone());
        }
        if is_one(right) || left.is_empty() {
            return Ok(left);
        }
        self.charge(&left, right)?;
        Ok(match (&left[..], &right[..]) {
            (_, [term]) => times_term(left, term),
            ([term], _) => times_term(right.clone(), term),
            _ => product(&left, right),
        })
    }

    fn charge(&mut self, left: &Polynomial, right: &Polynomial) -> Exact<()> {
        let most_bits =
            |polynomial: &Polynomial| polynomial.iter().map(|term| bit_length(&term.1)).max().unwrap_or(0);
        let bits = most_bits(left) + most_bits(right);
        let cost = left.len().saturating_mul(right.len()).saturating_mul(1 + bits / 512);
        let affordable = cost <= self.budget;
        self.budget = self.budget.saturating_sub(cost);
        let fits = |index| {
            self.highest_exponent(left, index) + self.highest_exponent(right, index) <= self.max_exponent
        };
        if affordable && bits <= MAX_BITS && (0..self.variables.len()).all(fits) {
            Ok(())
        } else {
            Err(Failure::Limit)
        }
    }

    pub fn power(&mut self, base: &Polynomial, count: usize) -> Exact<Polynomial> {
        if count > MAX_DEGREE {
            return Err(Failure::Limit);
        }
        if is_one(base) {
            return Ok(one());
        }
        if base.len() == 1 && count > 1 {
            let half = self.power(base, count / 2)?;
            let square = self.multiply(half.clone(), &half)?;
            return if count % 2 == 1 { self.multiply(square, base) } else { Ok(square) };
        }
        (0..count).try_fold(one(), |result, _| self.multiply(result, base))
    }

    /// Fails with `Inexact` for a tree that is no rational function.
    pub fn expand(&mut self, node: &Node) -> Exact<Quotient> {
        let args = node.args;
        match node.kind {
            Variable | Constant => {
                let index =
                    self.variables.iter().position(|&name| name == node.text).ok_or(Failure::Inexact)?;
                Ok((vec![(1 << (self.width * index), IBig::ONE)], one()))
            }
            Sum => {
                let terms = args.iter().map(|term| self.expand(term)).collect::<Exact<Vec<_>>>()?;
                self.add(terms)
            }
            Product | Implicit => args[1..].iter().try_fold(self.expand(&args[0])?, |total, factor| {
                let factor = self.expand(factor)?;
                self.times(total, &factor)
            }),
            Group | Unit => self.expand(&args[0]),
            Negative => self.expand(&args[0]).map(|(top, bottom)| (negate(top), bottom)),
            Inverse => inverse(self.expand(&args[0])?),
            Fraction => {
                let (first, second) = (self.expand(&args[0])?, inverse(self.expand(&args[1])?)?);
                self.times(first, &second)
            }
            Power => self.raised(&args[0], &args[1]),
            _ => {
                let (top, bottom) = evaluate(node)?.into_parts();
                Ok((if top.is_zero() { Vec::new() } else { vec![(0, top)] }, vec![(0, bottom.into())]))
            }
        }
    }

    fn times(&mut self, first: Quotient, second: &Quotient) -> Exact<Quotient> {
        Ok((self.multiply(first.0, &second.0)?, self.multiply(first.1, &second.1)?))
    }

    fn raised(&mut self, base: &Node, exponent: &Node) -> Exact<Quotient> {
        let count = evaluate(exponent)?.whole().ok_or(Failure::Inexact)?;
        let (top, bottom) =
            if count >= IBig::ZERO { self.expand(base)? } else { inverse(self.expand(base)?)? };
        if top.is_empty() && count.is_zero() {
            return Err(Failure::Inexact);
        }
        let count = usize::try_from(count.unsigned_abs()).map_err(|_| Failure::Limit)?;
        Ok((self.power(&top, count)?, self.power(&bottom, count)?))
    }

    pub fn add(&mut self, terms: impl IntoIterator<Item = Quotient>) -> Exact<Quotient> {
        // Like terms are collected only when the total is needed.
        let mut total = Vec::new();
        let mut common = one();
        for (mut top, bottom) in terms {
            if bottom != common {
                let (ours, theirs) = cofactors(&common, bottom);
                if !is_one(&theirs) {
                    total = self.multiply(collected(total), &theirs)?;
                }
                top = self.multiply(top, &ours)?;
                common = self.multiply(common, &theirs)?;
            }
            total.append(&mut top);
        }
        Ok((collected(total), common))
    }

    pub fn subtract(&mut self, left: Quotient, right: Quotient) -> Exact<Quotient> {
        self.add([left, (negate(right.0), right.1)])
    }

    pub fn difference(&mut self, left: &Node, right: &Node) -> Exact<Quotient> {
        let (left, right) = (self.expand(left)?, self.expand(right)?);
        self.subtract(left, right)
    }
}

fn times_term(mut polynomial: Polynomial, (other, factor): &(Monomial, IBig)) -> Polynomial {
    for (monomial, coefficient) in &mut polynomial {
        *monomial += other;
        *coefficient *= factor;
    }
    polynomial
}

fn product(left: &Polynomial, right: &Polynomial) -> Polynomial {
    let mut product = FxHashMap::<Monomial, IBig>::default();
    product.reserve(2 * (left.len() + right.len()));
    for (monomial, coefficient) in left {
        for (other, factor) in right {
            *product.entry(monomial + other).or_default() += coefficient * factor;
        }
    }
    collected(product.into_iter().collect())
}

/// Makes a polynomial of terms in any order.
pub fn collected(mut terms: Vec<(Monomial, IBig)>) -> Polynomial {
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|later, earlier| {
        let alike = later.0 == earlier.0;
        if alike {
            earlier.1 += &later.1;
        }
        alike
    });
    terms.retain(|term| !term.1.is_zero());
    terms
}

pub fn negate(polynomial: Polynomial) -> Polynomial {
    polynomial.into_iter().map(|(monomial, coefficient)| (monomial, -coefficient)).collect()
}

/// Whether one is the other times a number, neither being zero.
pub fn is_multiple(first: &Polynomial, second: &Polynomial) -> bool {
    !first.is_empty()
        && first.len() == second.len()
        && first.iter().zip(second).all(|(a, b)| a.0 == b.0 && &a.1 * &second[0].1 == &b.1 * &first[0].1)
}

fn inverse((top, bottom): Quotient) -> Exact<Quotient> {
    if top.is_empty() { Err(Failure::ZeroDivision) } else { Ok((bottom, top)) }
}

/// Two denominators without their common factor, where both are numbers.
fn cofactors(first: &Polynomial, second: Polynomial) -> (Polynomial, Polynomial) {
    let ([(0, ours)], [(0, theirs)]) = (&first[..], &second[..]) else { return (first.clone(), second) };
    let shared = IBig::from(ours.gcd(theirs));
    (vec![(0, ours / &shared)], vec![(0, theirs / &shared)])
}
