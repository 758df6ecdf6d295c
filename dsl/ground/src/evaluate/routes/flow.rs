//! The direction of a route's edges, and the numbers that flow along them.

use std::rc::Rc;

use cluework_engine::model::Role;

use super::track::{Half, Track};
use crate::term::Term;
use crate::{Evaluator, Outcome};

/// Which way each edge of a track runs.
pub(super) struct Headings {
    /// For each edge, the conditions that it leaves its first end, and its second.
    by_edge: Vec<[Term; 2]>,
    /// On a solved board, the nodes of each line in order.
    walks: Option<Vec<Vec<usize>>>,
}

impl Headings {
    pub(super) fn leaving(&self, half: Half) -> Term {
        self.by_edge[half.edge][half.end]
    }

    pub(super) fn entering(&self, half: Half) -> Term {
        self.by_edge[half.edge][1 - half.end]
    }

    /// Follows known lines: from the starts, then from other ends, and then round the loops.
    fn walked(track: &Track) -> Self {
        let degree =
            |node: usize| track.drawn_at(node).filter(|&drawn| drawn == Term::TRUE).count();
        let mut firsts: Vec<usize> = (0..track.places.len()).collect();
        firsts.sort_by_key(|&node| {
            let termini = track.termini[node];
            (termini.start.is_none(), termini.finish.is_some(), degree(node) != 1)
        });

        let mut by_edge = vec![[Term::FALSE; 2]; track.edges.len()];
        let mut walks = Vec::new();
        for first in firsts {
            let mut walk = vec![first];
            while let Some(&half) = track.halves(walk[walk.len() - 1]).iter().find(|half| {
                track.edges[half.edge].drawn == Term::TRUE && by_edge[half.edge] == [Term::FALSE; 2]
            }) {
                by_edge[half.edge][half.end] = Term::TRUE;
                walk.push(track.far_end(half));
            }
            if walk.len() > 1 {
                walk.pop_if(|last| *last == first);
                walks.push(walk);
            }
        }
        Self { by_edge, walks: Some(walks) }
    }
}

/// A number that each node takes from the one before it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Flow {
    /// The total so far of what each place weighs.
    Count(Vec<i64>),
    /// The code of the first node, or with `backwards` of the last.
    Carry { codes: Vec<i64>, backwards: bool },
}

impl Flow {
    /// The number of each node where a line starts at it, or it has none.
    fn seeds(&self) -> &[i64] {
        let (Self::Count(seeds) | Self::Carry { codes: seeds, .. }) = self;
        seeds
    }

    /// What a step from one node to the next adds. A turn within a place adds nothing.
    fn added(&self, track: &Track, from: usize, to: usize) -> i64 {
        match self {
            Self::Count(weights) if track.places[from] != track.places[to] => weights[to],
            _ => 0,
        }
    }

    /// Whether a line between two nodes gives both one number, whichever way it runs.
    fn is_level(&self, track: &Track, [a, b]: [usize; 2]) -> bool {
        let passes_on = |from, to| self.added(track, from, to) == 0 && track.origin != Some(to);
        matches!(self, Self::Carry { .. }) || passes_on(a, b) && passes_on(b, a)
    }

    fn is_backwards(&self) -> bool {
        matches!(self, Self::Carry { backwards: true, .. })
    }

    fn walked(&self, track: &Track, walks: &[Vec<usize>]) -> Vec<Term> {
        let mut numbers = self.seeds().to_vec();
        for walk in walks {
            let mut walk = walk.clone();
            if self.is_backwards() {
                walk.reverse();
            }
            for &[from, to] in walk.array_windows() {
                numbers[to] = numbers[from] + self.added(track, from, to);
            }
        }
        numbers.into_iter().map(Term::constant).collect()
    }
}

impl Evaluator<'_> {
    /// The direction of a track's edges, if a rule has asked for it.
    pub(super) fn known_headings(&self, track: &Track) -> Option<Rc<Headings>> {
        self.routes.headings.get(&track.layer).cloned()
    }

    pub(super) fn headings(&mut self, track: &Track) -> Outcome<Rc<Headings>> {
        if let Some(headings) = self.known_headings(track) {
            return Ok(headings);
        }
        let headings = Rc::new(if self.unknown[track.layer] {
            self.new_headings(track)?
        } else {
            Headings::walked(track)
        });
        self.routes.headings.insert(track.layer, headings.clone());
        Ok(headings)
    }

    /// Gives each drawn edge one direction, such that a line keeps its direction through a node.
    fn new_headings(&mut self, track: &Track) -> Outcome<Headings> {
        let mut definition = Vec::new();
        let mut by_edge = Vec::with_capacity(track.edges.len());
        for edge in &track.edges {
            let flags = [self.lowering.new_flag(), self.lowering.new_flag()];
            let terms = &mut self.lowering.terms;
            let [there, back] = flags.map(|flag| terms.lit(flag));
            let drawn = self.lowering.lit(edge.drawn).map(|lit| self.lowering.terms.lit(lit))?;
            let terms = &mut self.lowering.terms;
            definition.extend([terms.or([!there, !back]), terms.or([!drawn, there, back])]);
            definition.extend([there, back].map(|heading| terms.or([!heading, drawn])));
            by_edge.push([there, back]);
        }

        let headings = Headings { by_edge, walks: None };
        let terms = &mut self.lowering.terms;
        for halves in (0..track.places.len()).map(|node| track.halves(node)) {
            for (a, b) in
                (0..halves.len()).flat_map(|a| (0..a).map(move |b| (halves[a], halves[b])))
            {
                let others = halves.iter().filter(|&&other| other != a && other != b);
                let others =
                    others.flat_map(|&other| [headings.leaving(other), headings.entering(other)]);
                for clash in [
                    [a, b].map(|half| !headings.leaving(half)),
                    [a, b].map(|half| !headings.entering(half)),
                ] {
                    definition.push(terms.or(others.clone().chain(clash)));
                }
            }
        }
        self.define(definition)?;
        Ok(headings)
    }

    fn define(&mut self, conditions: Vec<Term>) -> Outcome<()> {
        self.lowering.defining(|lowering| {
            conditions.into_iter().try_for_each(|term| lowering.require(term, &[]))
        })
    }

    /// The number that a flow gives to each node.
    pub(super) fn flow(&mut self, track: &Track, flow: Flow) -> Outcome<Rc<[Term]>> {
        let key = (track.layer, flow);
        if let Some(numbers) = self.routes.flows.get(&key) {
            return Ok(numbers.clone());
        }

        let headings = self.headings(track)?;
        let numbers: Rc<[Term]> = match &headings.walks {
            Some(walks) => key.1.walked(track, walks).into(),
            None => self.new_flow(track, &headings, &key.1)?.into(),
        };
        self.routes.flows.insert(key, numbers.clone());
        Ok(numbers)
    }

    fn new_flow(&mut self, track: &Track, headings: &Headings, flow: &Flow) -> Outcome<Vec<Term>> {
        let seeds = flow.seeds();
        let most = match flow {
            Flow::Count(weights) => weights.iter().sum(),
            Flow::Carry { codes, .. } => codes.iter().copied().max().unwrap_or(0),
        };
        let numbers =
            seeds.iter().map(|_| self.lowering.new_number(0, most, Role::Helper).map(Term::from));
        let numbers = numbers.collect::<Outcome<Vec<Term>>>()?;

        let terms = &mut self.lowering.terms;
        let mut definition = Vec::new();
        for (node, &number) in numbers.iter().enumerate() {
            let feeds = |&half: &Half| {
                if flow.is_backwards() { headings.leaving(half) } else { headings.entering(half) }
            };
            let halves = if track.origin == Some(node) { &[] } else { track.halves(node) };
            let is_seed = terms.within(number, seeds[node], seeds[node]);
            definition.push(terms.or(halves.iter().map(feeds).chain([is_seed])));

            for half in
                halves.iter().filter(|half| !flow.is_level(track, track.edges[half.edge].ends))
            {
                let from = track.far_end(*half);
                let added = flow.added(track, from, node);
                let step = terms.minus(number, numbers[from]);
                let follows = terms.within(step, added, added);
                // A stray loop may stay at the greatest count. Forbidding it is the work of a rule.
                let is_full = terms.within(numbers[from], most - added + 1, most);
                definition.push(terms.or([!feeds(half), is_full, follows]));
            }
        }

        for edge in track.edges.iter().filter(|edge| flow.is_level(track, edge.ends)) {
            let equal = terms.equal(numbers[edge.ends[0]], numbers[edge.ends[1]]);
            definition.push(terms.or([!edge.drawn, equal]));
        }
        self.define(definition)?;
        Ok(numbers)
    }
}
