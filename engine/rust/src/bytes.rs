//! What Python's `str` methods and small patterns do for the other kernel.
//!
//! A search that must stop at `end` is given `&text[..end]`. A position past the end is never an error.

use memchr::{memchr, memchr_iter, memmem};

/// The byte at `position`, or NUL past the end.
#[inline]
pub fn at(text: &[u8], position: usize) -> u8 {
    text.get(position).copied().unwrap_or(0)
}

/// `text[start:end]`
#[inline]
pub fn slice(text: &[u8], start: usize, end: usize) -> &[u8] {
    text.get(start..end.min(text.len())).unwrap_or_default()
}

#[inline]
pub fn starts_at(text: &[u8], position: usize, prefix: &[u8]) -> bool {
    // Prefixes are short and mostly differ at once, so a loop beats a call to memcmp.
    position + prefix.len() <= text.len() && prefix.iter().zip(&text[position..]).all(|(a, b)| a == b)
}

/// Where the run of accepted bytes that starts at `position` ends.
#[inline]
pub fn skip(text: &[u8], mut position: usize, accept: impl Fn(u8) -> bool) -> usize {
    while position < text.len() && accept(text[position]) {
        position += 1;
    }
    position
}

/// Like `skip`, for at most `most` bytes.
#[inline]
pub fn skip_up_to(text: &[u8], position: usize, most: usize, accept: impl Fn(u8) -> bool) -> usize {
    skip(slice(text, 0, position + most), position, accept)
}

#[inline]
pub fn find_byte(text: &[u8], start: usize, byte: u8) -> Option<usize> {
    memchr(byte, text.get(start..)?).map(|found| start + found)
}

pub fn find(text: &[u8], start: usize, needle: &[u8]) -> Option<usize> {
    // A searcher takes time to set up, but a long needle must not be compared at every turn.
    if needle.len() > 16 {
        return memmem::find(text.get(start..)?, needle).map(|found| start + found);
    }
    memchr_iter(*needle.first()?, text.get(start..)?)
        .map(|found| start + found)
        .find(|&found| starts_at(text, found, needle))
}

pub fn strip_start<'a>(text: &'a [u8], these: &[u8]) -> &'a [u8] {
    &text[skip(text, 0, |byte| these.contains(&byte))..]
}

pub fn strip_end<'a>(text: &'a [u8], these: &[u8]) -> &'a [u8] {
    &text[..text.iter().rposition(|byte| !these.contains(byte)).map_or(0, |last| last + 1)]
}

pub fn strip<'a>(text: &'a [u8], these: &[u8]) -> &'a [u8] {
    strip_end(strip_start(text, these), these)
}

/// What stands before the first `separator`, and what after it.
pub fn partition(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let found = skip(text, 0, |byte| byte != separator);
    (&text[..found], slice(text, found + 1, text.len()))
}

pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Like `skip`, sixteen bytes at a time. A test made of comparisons joined by `|` and `&` compiles to SIMD.
#[inline(always)]
pub fn skip_quickly(text: &[u8], mut position: usize, accept: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = text.get(position..).and_then(<[u8]>::first_chunk::<16>) {
        let mut refused = [0; 16];
        for (flag, &byte) in refused.iter_mut().zip(chunk) {
            *flag = if accept(byte) { 0 } else { u8::MAX };
        }
        let refused = u128::from_le_bytes(refused);
        if refused != 0 {
            return position + refused.trailing_zeros() as usize / 8;
        }
        position += 16;
    }
    skip(text, position, accept)
}

/// The positions of the accepted bytes from `start` on. The test should be one that suits `skip_quickly`.
#[inline(always)]
pub fn positions(
    text: &[u8],
    mut start: usize,
    accept: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let found = skip_quickly(text, start, |byte| !accept(byte));
        start = found + 1;
        (found < text.len()).then_some(found)
    })
}

/// Whether any byte is accepted.
#[inline(always)]
pub fn has_any(text: &[u8], accept: impl Fn(u8) -> bool + Copy) -> bool {
    let (chunks, rest) = text.as_chunks::<32>();
    let is_in = |chunk: &[u8; 32]| chunk.iter().fold(0, |found, &byte| found | u8::from(accept(byte))) != 0;
    chunks.iter().any(is_in) || text.last_chunk().map_or_else(|| rest.iter().any(|&byte| accept(byte)), is_in)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_past_the_end_find_nothing() {
        assert_eq!(slice(b"abc", 2, 9), b"c");
        assert_eq!(slice(b"abc", 3, 1), b"");
        assert_eq!(find(b"abc", 7, b"c"), None);
        assert_eq!(skip(b"abc", 7, |_| true), 7);
        assert!(!starts_at(b"abc", 2, b"cd"));
    }
}
