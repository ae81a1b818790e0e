//! Exact values of trees without variables.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::bytes::{is_digits, partition, strip_end};
use crate::fractions::Rational::{self, Small};
use crate::limits::{MAX_BITS, MAX_DIGITS};
use crate::tree::{Node, NodeKind::*};

const MAX_FACTORIAL: usize = 1_400;

/// Python's `LimitError`, `InexactError` and `ZeroDivisionError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Limit,
    Inexact,
    ZeroDivision,
}

pub type Exact<T> = Result<T, Failure>;

fn integer(digits: &[u8], radix: u32) -> Exact<Rational> {
    if radix == 10 && digits.len() <= 18 {
        return Ok(Small(digits.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'))));
    }
    let parsed = str::from_utf8(digits).ok().and_then(|digits| UBig::from_str_radix(digits, radix).ok());
    parsed.map(Rational::from).ok_or(Failure::Inexact)
}

fn power_of_ten(count: usize) -> Rational {
    if count <= 18 { Small(10_i64.pow(count as u32)) } else { Small(10).pow(count) }
}

fn quotient(top: Rational, bottom: Rational) -> Exact<Rational> {
    top.checked_div(bottom).ok_or(Failure::ZeroDivision)
}

pub fn number_value(literal: &[u8]) -> Exact<Rational> {
    match literal {
        _ if is_digits(literal) => return integer(literal, 10),
        [b'0', b'x', digits @ ..] => return bounded(integer(digits, 16)?),
        [b'0', b'b', digits @ ..] => return bounded(integer(digits, 2)?),
        [b'0', b'o', digits @ ..] => return bounded(integer(digits, 8)?),
        _ => {}
    }
    let (mantissa, exponent) = partition(literal, b'e');
    let (whole, decimals) = partition(mantissa, b'.');
    let (decimals, repeating) = partition(strip_end(decimals, b")"), b'(');
    let scale = power_of_ten(decimals.len());
    let mut value = integer(whole, 10)? * scale.clone() + integer(decimals, 10)?;
    if !repeating.is_empty() {
        value = value + quotient(integer(repeating, 10)?, power_of_ten(repeating.len()) - Rational::ONE)?;
    }
    value = quotient(value, scale)?;
    if !exponent.is_empty() {
        let count = str::from_utf8(exponent).ok().and_then(|exponent| exponent.parse::<isize>().ok());
        let count = count
            .filter(|count| exponent.len() <= 6 && count.unsigned_abs() <= MAX_DIGITS)
            .ok_or(Failure::Limit)?;
        let factor = power_of_ten(count.unsigned_abs());
        value = if count < 0 { quotient(value, factor)? } else { value * factor };
    }
    bounded(value)
}

#[inline]
pub fn bounded(value: Rational) -> Exact<Rational> {
    if value.size() > MAX_BITS { Err(Failure::Limit) } else { Ok(value) }
}

pub fn divide(top: Rational, bottom: Rational) -> Exact<Rational> {
    bounded(quotient(top, bottom)?)
}

pub fn power(base: Rational, exponent: &Rational) -> Exact<Rational> {
    let count = exponent.whole().ok_or(Failure::Inexact)?;
    if base == Rational::ZERO && count.is_zero() {
        return Err(Failure::Inexact);
    }
    let (negative, count, size) = (count < IBig::ZERO, count.unsigned_abs(), base.size());
    let count = if size <= 1 && !count.is_zero() {
        2 + usize::from(count.bit(0))
    } else {
        usize::try_from(count)
            .ok()
            .filter(|&count| (size - 1).saturating_mul(count) <= MAX_BITS)
            .ok_or(Failure::Limit)?
    };
    if negative { divide(Rational::ONE, base.pow(count)) } else { bounded(base.pow(count)) }
}

/// The tree's value, ignoring units.
pub fn evaluate(node: &Node) -> Exact<Rational> {
    evaluate_with(node, &|_| Err(Failure::Inexact))
}

/// `other` values the nodes that this arithmetic does not know.
pub fn evaluate_with<'a>(node: &Node<'a>, other: &dyn Fn(&Node<'a>) -> Exact<Rational>) -> Exact<Rational> {
    let value = |node: &Node<'a>| evaluate_with(node, other);
    let args = node.args;
    match node.kind {
        Number => number_value(node.text),
        Sum | Mixed => args.iter().try_fold(Rational::ZERO, |total, term| bounded(total + value(term)?)),
        Product | Implicit => args.iter().try_fold(Rational::ONE, |total, factor| match factor.kind {
            Inverse => divide(total, value(&factor.args[0])?),
            _ => bounded(total * value(factor)?),
        }),
        Group | Unit => value(&args[0]),
        Negative => Ok(-value(&args[0])?),
        Fraction => divide(value(&args[0])?, value(&args[1])?),
        Inverse => divide(Rational::ONE, value(&args[0])?),
        Percent => divide(value(&args[0])?, Small(100)),
        Scale => bounded(value(&args[0])? * number_value(node.text)?),
        Power => {
            let (base, exponent) = (value(&args[0])?, value(&args[1])?);
            if exponent.is_whole() { power(base, &exponent) } else { other(node) }
        }
        Call if is_exact_call(node.text) => call(node.text, args.iter().map(value).collect::<Exact<_>>()?),
        _ => other(node),
    }
}

fn takes_several(name: &[u8]) -> bool {
    matches!(name, b"min" | b"max" | b"binom" | b"gcd" | b"lcm")
}

fn is_exact_call(name: &[u8]) -> bool {
    takes_several(name) || matches!(name, b"degrees" | b"abs" | b"floor" | b"ceil" | b"factorial")
}

fn call(name: &[u8], values: Vec<Rational>) -> Exact<Rational> {
    if (values.len() > 1) != takes_several(name) {
        return Err(Failure::Inexact);
    }
    let mut values = values.into_iter();
    let value = match name {
        b"degrees" => values.next(),
        b"abs" => values.next().map(Rational::abs),
        b"floor" => values.next().map(Rational::floor),
        b"ceil" => values.next().map(Rational::ceil),
        b"min" => values.min(),
        b"max" => values.max(),
        _ => {
            let naturals: Option<Vec<_>> = values.map(|value| value.natural()).collect();
            Some(counting_call(name, &naturals.ok_or(Failure::Inexact)?)?)
        }
    };
    value.ok_or(Failure::Inexact)
}

fn counting_call(name: &[u8], values: &[UBig]) -> Exact<Rational> {
    let mut first = values[0].clone();
    if name == b"factorial" {
        let count =
            usize::try_from(first).ok().filter(|&count| count <= MAX_FACTORIAL).ok_or(Failure::Limit)?;
        return Ok((1..=count).fold(UBig::ONE, |product, factor| product * factor).into());
    }
    if name == b"binom" {
        return binomial(&first, &values[1]);
    }
    for value in &values[1..] {
        first = match (name == b"gcd", first.is_zero() || value.is_zero()) {
            (true, true) => first + value,
            (true, false) => first.gcd(value),
            (false, true) => UBig::ZERO,
            (false, false) => &first / (&first).gcd(value) * value,
        };
        if first.bit_len() > MAX_BITS {
            return Err(Failure::Limit);
        }
    }
    Ok(first.into())
}

fn binomial(total: &UBig, chosen: &UBig) -> Exact<Rational> {
    if chosen > total {
        return Ok(Rational::ZERO);
    }
    let chosen = usize::try_from((total - chosen).min(chosen.clone())).ok();
    let chosen = chosen
        .filter(|chosen| chosen.saturating_mul(total.bit_len()) <= 4 * MAX_BITS)
        .ok_or(Failure::Limit)?;
    bounded((0..chosen).fold(UBig::ONE, |ways, index| ways * (total - index) / (index + 1)).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_have_exact_values() {
        assert_eq!(number_value(b"0.1(6)"), divide(Small(1), Small(6)));
        assert_eq!(number_value(b"2.50e-1"), divide(Small(1), Small(4)));
        assert_eq!(number_value(b"0x2C"), Ok(Small(44)));
        assert_eq!(number_value(b"1e9999"), Err(Failure::Limit));
    }
}
