//! Finds, in one pass, the few stretches of a text in which each of several patterns can match.
//!
//! A counted repeat such as `[a-z ]{0,40}` multiplies an automaton's states, and a few of them together
//! make more than any cache holds. With the counts left open the automaton is small. It matches wherever
//! the real patterns do and at a few other places, which the real patterns then rule out.

use std::ops::Range;

use regex_automata::hybrid::dfa::{Cache, DFA, OverlappingState};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::pool::Pool;
use regex_automata::{Input, MatchKind};
use regex_syntax::hir::{Hir, HirKind, Repetition};

const CACHE_BYTES: usize = 16 << 20;

type NewCache = Box<dyn Fn() -> Cache + Send + Sync>;

pub struct Sieve {
    automaton: DFA,
    caches: Pool<Cache, NewCache>,
    /// For each pattern, the length of its longest match.
    reaches: Vec<usize>,
}

impl Sieve {
    pub fn new(patterns: &[&Hir]) -> Option<Self> {
        let relaxed: Vec<Hir> = patterns.iter().map(|pattern| relaxed(pattern)).collect();
        let bytewise = thompson::Config::new().utf8(false).which_captures(WhichCaptures::None);
        let nfa = thompson::Compiler::new().configure(bytewise).build_many_from_hir(&relaxed).ok()?;
        let every_match = DFA::config().match_kind(MatchKind::All).cache_capacity(CACHE_BYTES);
        let automaton = DFA::builder().configure(every_match).build_from_nfa(nfa).ok()?;
        let for_caches = automaton.clone();
        Some(Sieve {
            automaton,
            caches: Pool::new(Box::new(move || for_caches.create_cache())),
            reaches: patterns
                .iter()
                .map(|each| each.properties().maximum_len().unwrap_or(usize::MAX))
                .collect(),
        })
    }

    /// Stretches from `start` on that hold every match, with their pattern's index. They come sorted, and
    /// those of one pattern do not overlap.
    pub fn stretches(&self, text: &[u8], start: usize) -> Vec<(usize, Range<usize>)> {
        let (input, mut cache) = (Input::new(text).range(start..), self.caches.get());
        // Most texts have no match at all, and the plain search finds that out sooner.
        if matches!(self.automaton.try_search_fwd(&mut cache, &input.clone().earliest(true)), Ok(None)) {
            return Vec::new();
        }
        let mut state = OverlappingState::start();
        let mut found = Vec::new();
        loop {
            let searched = self.automaton.try_search_overlapping_fwd(&mut cache, &input, &mut state);
            searched.expect("the automaton is set never to give up");
            let Some(end) = state.get_match() else { break };
            let index = end.pattern().as_usize();
            found.push((index, end.offset().saturating_sub(self.reaches[index]).max(start)..end.offset()));
        }
        found.sort_by_key(|(index, _)| *index);
        found.dedup_by(|later, earlier| {
            let joins = later.0 == earlier.0 && later.1.start <= earlier.1.end;
            if joins {
                earlier.1.end = later.1.end;
            }
            joins
        });
        found
    }
}

/// A pattern that matches all that this one does, with no counts on its repeats.
fn relaxed(pattern: &Hir) -> Hir {
    match pattern.kind() {
        HirKind::Repetition(repeat) => Hir::repetition(Repetition {
            min: repeat.min.min(1),
            max: repeat.max.filter(|&most| most <= 1),
            greedy: true,
            sub: Box::new(relaxed(&repeat.sub)),
        }),
        HirKind::Capture(group) => relaxed(&group.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(relaxed).collect()),
        HirKind::Alternation(choices) => Hir::alternation(choices.iter().map(relaxed).collect()),
        _ => pattern.clone(),
    }
}
