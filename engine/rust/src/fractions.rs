//! What Python's `int` and `Fraction` are to the other kernel, with a short path for small whole numbers.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// In lowest terms. A whole number that fits is always `Small`, so equal values are equal variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rational {
    Small(i64),
    Other(Box<RBig>),
}

use Rational::{Other, Small};

/// Python's `int.bit_length`, which ignores the sign.
pub fn bit_length(number: &IBig) -> usize {
    match number.as_sign_words().1 {
        [] => 0,
        words @ [.., last] => words.len() * dashu_int::Word::BITS as usize - last.leading_zeros() as usize,
    }
}

impl Rational {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    fn into_big(self) -> RBig {
        match self {
            Small(value) => value.into(),
            Other(value) => *value,
        }
    }

    pub fn into_parts(self) -> (IBig, UBig) {
        self.into_big().into_parts()
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Small(_) => true,
            Other(value) => value.denominator().is_one(),
        }
    }

    /// The value, if it is a whole number.
    pub fn whole(&self) -> Option<IBig> {
        self.is_whole().then(|| self.clone().into_parts().0)
    }

    /// The bits of the numerator or the denominator, whichever has more.
    pub fn size(&self) -> usize {
        match self {
            Small(value) => (u64::BITS - (i64::unsigned_abs(*value) | 1).leading_zeros()) as usize,
            Other(value) => bit_length(value.numerator()).max(value.denominator().bit_len()),
        }
    }

    /// None for a zero divisor.
    pub fn checked_div(self, other: Self) -> Option<Self> {
        match (self, other) {
            (_, Small(0)) => None,
            (Small(top), Small(bottom)) if top.checked_rem(bottom) == Some(0) => Some(Small(top / bottom)),
            (top, bottom) => Some((top.into_big() / bottom.into_big()).into()),
        }
    }

    pub fn pow(self, count: usize) -> Self {
        let (top, bottom) = self.into_parts();
        RBig::from_parts(top.pow(count), bottom.pow(count)).into()
    }

    pub fn abs(self) -> Self {
        if self < Self::ZERO { -self } else { self }
    }

    pub fn floor(self) -> Self {
        self.into_big().floor().into()
    }

    pub fn ceil(self) -> Self {
        self.into_big().ceil().into()
    }

    /// The value, if it is a whole number and not negative.
    pub fn natural(&self) -> Option<UBig> {
        self.whole().filter(|value| *value >= IBig::ZERO).map(UnsignedAbs::unsigned_abs)
    }

    /// The nearest double, or an infinity.
    pub fn to_f64(&self) -> f64 {
        match self {
            Small(value) => *value as f64,
            Other(value) => value.to_f64().value(),
        }
    }
}

impl From<RBig> for Rational {
    fn from(value: RBig) -> Self {
        match i64::try_from(value.numerator()) {
            Ok(small) if value.denominator().is_one() => Small(small),
            _ => Other(Box::new(value)),
        }
    }
}

impl From<IBig> for Rational {
    fn from(value: IBig) -> Self {
        RBig::from(value).into()
    }
}

impl From<UBig> for Rational {
    fn from(value: UBig) -> Self {
        RBig::from(value).into()
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $checked:ident) => {
        impl $trait for Rational {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                match (self, other) {
                    (Small(left), Small(right)) if left.$checked(right).is_some() => {
                        Small(left.$method(right))
                    }
                    (left, right) => left.into_big().$method(right.into_big()).into(),
                }
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(left), Small(right)) => left.cmp(right),
            _ => self.clone().into_big().cmp(&other.clone().into_big()),
        }
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_grow_and_shrink_without_loss() {
        let large = Small(i64::MAX) + Rational::ONE;
        assert_eq!(large.size(), 64);
        assert_eq!(Small(i64::MIN).checked_div(Small(-1)), Some(large.clone()));
        assert_eq!(large - Rational::ONE, Small(i64::MAX));
        assert_eq!(Rational::ONE.checked_div(Small(3)).unwrap() * Small(3), Rational::ONE);
    }
}
