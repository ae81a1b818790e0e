//! Searches for the vocabulary's patterns. Each is compiled on first use, to keep start-up short.

use std::iter;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use crate::tree::Candidate;

const PORTABLE: &str = "the vocabulary's patterns mean the same to both kernels";

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

/// The pattern for the relations: a class of signs, then longer spellings.
///
/// The two are searched apart, because one-byte literals would spoil the SIMD search for the long ones.
pub struct Trigger {
    signs: Regex,
    longer: Regex,
}

impl Trigger {
    pub fn new(pattern: &str) -> Result<Self, String> {
        let (signs, longer) = pattern.split_once('|').ok_or("the trigger has no alternatives")?;
        let compile = |part| compile(part).map_err(|error| error.to_string());
        Ok(Trigger { signs: compile(signs)?, longer: compile(longer)? })
    }

    /// Appends where each match from `start` on begins.
    pub fn find_all(&self, text: &[u8], start: usize, found: &mut Vec<usize>) {
        let mut sign = self.signs.find_at(text, start);
        let mut longer = self.longer.find_at(text, start);
        while let Some(first) = [sign, longer].into_iter().flatten().min_by_key(|found| found.start()) {
            found.push(first.start());
            if sign.is_some_and(|sign| sign.start() < first.end()) {
                sign = self.signs.find_at(text, first.end());
            }
            if longer.is_some_and(|longer| longer.start() < first.end()) {
                longer = self.longer.find_at(text, first.end());
            }
        }
    }
}

pub struct Cue {
    pub kind: String,
    pattern: String,
    compiled: OnceLock<Regex>,
}

impl Cue {
    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| compile(&self.pattern).expect(PORTABLE))
    }

    /// Every match from `start` on, with the text before it still in view for `\b` and `^`.
    fn find_all<'a>(&'a self, text: &[u8], mut start: usize) -> impl Iterator<Item = Candidate<'a>> {
        iter::from_fn(move || {
            let found = (start <= text.len()).then(|| self.regex().find_at(text, start))??;
            start = found.end() + usize::from(found.is_empty());
            Some(Candidate::stretch(&self.kind, found.start(), found.end()))
        })
    }
}

#[derive(Default)]
pub struct Cues {
    text: Vec<Cue>,
    prose: Vec<Cue>,
    lead: Vec<Cue>,
    any_prose: OnceLock<RegexSet>,
}

impl Cues {
    pub fn add(&mut self, scope: &str, kind: String, pattern: String) {
        let cues = match scope {
            "text" => &mut self.text,
            "prose" => &mut self.prose,
            "lead" => &mut self.lead,
            _ => return, // only the rules use other scopes
        };
        cues.push(Cue { kind, pattern, compiled: OnceLock::new() });
    }

    /// The first match of each `text` cue.
    pub fn in_text<'a>(&'a self, text: &[u8]) -> Vec<Candidate<'a>> {
        self.text.iter().filter_map(|cue| cue.find_all(text, 0).next()).collect()
    }

    /// Every match of each `prose` cue from `start` on. One pass finds which cues have any.
    pub fn in_prose<'a>(&'a self, text: &[u8], start: usize) -> Vec<Candidate<'a>> {
        if self.prose.is_empty() {
            return Vec::new();
        }
        let set = self.any_prose.get_or_init(|| {
            let patterns = self.prose.iter().map(|cue| &cue.pattern);
            RegexSetBuilder::new(patterns).unicode(false).build().expect(PORTABLE)
        });
        set.matches_at(text, start).iter().flat_map(|index| self.prose[index].find_all(text, start)).collect()
    }

    /// Whether a `lead` cue of this kind is in the words.
    pub fn in_lead(&self, kind: &str, lead: &[u8]) -> bool {
        self.lead.iter().any(|cue| cue.kind == kind && cue.regex().is_match(lead))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triggers_do_not_overlap() {
        let mut found = Vec::new();
        Trigger::new(r"[=<]|equals|\\le[^a-z]").unwrap().find_all(br"= a\le= equals <", 1, &mut found);
        assert_eq!(found, [3, 8, 15]);
    }
}
