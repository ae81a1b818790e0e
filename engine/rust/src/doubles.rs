//! Plain arithmetic in IEEE-754 doubles. Open brackets wait in a list, so any depth is fine.

use std::mem;

use crate::bytes::at;
use crate::numerals::digits_end;

/// The sum so far inside one bracket, and what is to be done with the next operand.
struct Level {
    total: f64,
    product: f64,
    divides: bool,
    negates: bool,
}

// Negative zero is the one value that changes nothing when added, not even the sign of a zero.
const EMPTY: Level = Level { total: -0.0, product: 1.0, divides: false, negates: false };

impl Level {
    fn take(&mut self, operand: f64) -> Option<()> {
        let operand = if mem::take(&mut self.negates) { -operand } else { operand };
        self.product = if self.divides { self.product / operand } else { self.product * operand };
        (operand.is_finite() && self.product.is_finite()).then_some(())
    }

    fn value(&self) -> f64 {
        self.total + self.product
    }
}

/// NaN for text that is no such arithmetic, and where any step is not finite.
pub fn calculate(text: &str) -> f64 {
    value(text).filter(|value| value.is_finite()).unwrap_or(f64::NAN)
}

fn value(mut text: &str) -> Option<f64> {
    let mut outer = Vec::new();
    let mut level = EMPTY;
    let mut wants_operand = true;
    while let Some(character) = text.chars().next() {
        let mut length = character.len_utf8();
        match character {
            ' ' | '\t' | '\n' | '\r' | '$' | '€' | '£' | '¥' | '₹' => {}
            '0'..='9' | '.' if wants_operand => {
                length = number_end(text.as_bytes());
                level.take(number(&text[..length])?)?;
                wants_operand = false;
            }
            '+' | '-' => {
                if !mem::replace(&mut wants_operand, true) {
                    level = Level { total: level.value(), ..EMPTY };
                }
                level.negates ^= character == '-';
            }
            '*' | '×' | '·' | '/' | '÷' if !wants_operand => {
                (level.divides, wants_operand) = (matches!(character, '/' | '÷'), true);
            }
            '(' if wants_operand => outer.push(mem::replace(&mut level, EMPTY)),
            ')' if !wants_operand => {
                let inner = mem::replace(&mut level, outer.pop()?);
                level.take(inner.value())?;
            }
            _ => return None,
        }
        text = &text[length..];
    }
    (!wants_operand && outer.is_empty()).then(|| level.value())
}

fn number(written: &str) -> Option<f64> {
    if written.bytes().any(|byte| byte == b',') {
        written.replace(',', "").parse().ok()
    } else {
        written.parse().ok()
    }
}

fn number_end(text: &[u8]) -> usize {
    let whole = whole_end(text);
    if at(text, whole) == b'.' { digits_end(text, whole + 1) } else { whole }
}

/// Commas group thousands, or lakhs in pairs. Any other comma might be a decimal mark.
fn whole_end(text: &[u8]) -> usize {
    let first = digits_end(text, 0);
    if at(text, first) != b',' || first > 3 || text[0] == b'0' {
        return first;
    }
    let group = |start: usize, length: usize| {
        Some(start + 1 + length).filter(|&end| at(text, start) == b',' && digits_end(text, start + 1) == end)
    };
    let groups = |start, length| std::iter::successors(Some(start), |&end| group(end, length)).last();
    let pairs = groups(first, 2).filter(|&end| first <= 2 && (1..=8).contains(&((end - first) / 3)));
    pairs.map_or_else(|| groups(first, 3), |end| group(end, 3)).unwrap_or(first)
}

#[cfg(test)]
mod tests {
    use super::calculate;

    #[test]
    fn zeros_keep_their_sign() {
        assert!(calculate("-0").is_sign_negative());
        assert!(calculate("0 - 0").is_sign_positive());
        assert_eq!(calculate("$1,000 - 2 × (3 + -1)"), 996.0);
        assert!(calculate("1 / (1 / 0)").is_nan());
    }
}
