//! Loops and paths, with the direction in which they run and what they carry along.
//!
//! Every question is asked of a route's [`Track`]. The direction of its edges and the numbers that
//! flow along them are helpers, which are made when a rule first needs them. On a solved board they
//! are found by walking the lines instead.

mod flow;
mod linkage;
mod rules;
mod track;

use std::rc::Rc;
use std::sync::Arc;

use cluework_engine::geometry::Place;
use rustc_hash::FxHashMap;

use self::flow::{Flow, Headings};
use self::track::Track;
use super::Evaluator;
use crate::IndexMap;
use crate::term::Term;
use crate::value::{Field, Value};
use crate::{Outcome, fault};

/// What has been worked out for each route, by the position of its layer.
#[derive(Default)]
pub(super) struct Routes {
    tracks: FxHashMap<usize, Rc<Track>>,
    headings: FxHashMap<usize, Rc<Headings>>,
    flows: FxHashMap<(usize, Flow), Rc<[Term]>>,
    /// For paths between equal clues, the clue of each node's path.
    labels: FxHashMap<usize, Rc<[Term]>>,
    /// The starts or the ends of the paths, as a layer.
    ends: FxHashMap<(usize, bool), Value>,
    /// The layers that have been carried along a route.
    carried: Vec<(usize, Arc<Field>, Value)>,
}

impl Evaluator<'_> {
    /// Each place that a route could go to from `place`, or with `backwards` come from, after the
    /// condition that it does. Beyond the edge of the board, that place is a side.
    pub(super) fn steps_from(
        &mut self,
        track: &Track,
        place: Place,
        backwards: bool,
    ) -> Outcome<Vec<(Term, Place)>> {
        let headings = self.headings(track)?;
        let steps = track.lines_at(place).map(|half| {
            let heading = if backwards { headings.entering(half) } else { headings.leaving(half) };
            (heading, track.places[track.far_end(half)])
        });
        Ok(steps.collect())
    }

    /// The value that a place has, of some that its nodes have. Where two lines cross, it is that of
    /// the one that runs across.
    fn at_place(
        &mut self,
        track: &Track,
        place: Place,
        mut value_of: impl FnMut(&mut Self, usize) -> Outcome<Value>,
    ) -> Outcome<Value> {
        match track.nodes_at(place) {
            [] => Ok(Value::None),
            &[only] => value_of(self, only),
            &[across, down, ..] => {
                let is_across = self.lowering.terms.or(track.drawn_at(across));
                let cases =
                    [(is_across, value_of(self, across)?), (!is_across, value_of(self, down)?)];
                self.choose(cases)
            }
        }
    }

    /// How many places that `counts` a route has passed on its way to `place`, that one included.
    pub(super) fn position(
        &mut self,
        track: &Track,
        place: Place,
        counts: &dyn Fn(Place) -> bool,
    ) -> Outcome<Value> {
        if track.is_closed && track.origin.is_none() {
            return Err(fault("a loop has no first place, unless it is declared as `loop from …`"));
        }
        self.lowering.meter.spend(track.places.len() as u64 / 8)?;
        let weights = track
            .places
            .iter()
            .map(|&place| (place.kind == track.node_kind && counts(place)).into());
        let totals = self.flow(track, Flow::Count(weights.collect()))?;

        self.at_place(track, place, |this, node| {
            let stays = Term::from(track.termini[node].start.is_some());
            let is_on_route = this.lowering.terms.or(track.drawn_at(node).chain([stays]));
            this.optional(is_on_route, totals[node])
        })
    }

    /// A layer that has, at each place, that one of the nodes' `values` which stands at the start of
    /// its path, or with `backwards` at its end. A place on no path keeps its own.
    fn carried_to(&mut self, track: &Track, values: &[Value], backwards: bool) -> Outcome<Value> {
        if track.is_closed {
            return Err(fault("only a path has ends, and these lines are loops"));
        }
        // Equal known values share a code, and each `?` has its own.
        let mut kinds = IndexMap::default();
        let code = |(node, value): (usize, &Value)| {
            kinds.insert_full(value.known().ok_or(node), value.clone()).0 as i64
        };
        let codes = values.iter().enumerate().map(code).collect();
        let codes = self.flow(track, Flow::Carry { codes, backwards })?;

        let field = self.field(track.node_kind, 0, |this, _, place| {
            this.at_place(track, place.place()?, |this, node| {
                let terms = &mut this.lowering.terms;
                let case = |(code, value): (i64, &Value)| {
                    (terms.within(codes[node], code, code), value.clone())
                };
                let cases: Vec<_> = (0..).zip(kinds.values()).map(case).collect();
                this.choose(cases)
            })
        });
        field.map(Value::from)
    }

    /// A known layer with each value carried from the start of its path to every place on it.
    pub(super) fn carried(&mut self, track: &Track, layer: &Arc<Field>) -> Outcome<Value> {
        let is_it = |seen: &&(usize, Arc<Field>, Value)| {
            seen.0 == track.layer && Arc::ptr_eq(&seen.1, layer)
        };
        if let Some((.., carried)) = self.routes.carried.iter().find(is_it) {
            return Ok(carried.clone());
        }

        let value = |&place: &Place| match place.kind == track.node_kind {
            true => layer.at(self.grid, place),
            false => Ok(layer.absent()),
        };
        let values = track.places.iter().map(value).collect::<Outcome<Vec<_>>>()?;
        let carried = self.carried_to(track, &values, false)?;
        self.routes.carried.push((track.layer, layer.clone(), carried.clone()));
        Ok(carried)
    }

    /// The layer of the places where each place's path starts, or with `backwards` ends.
    pub(super) fn ends_of_paths(&mut self, track: &Track, backwards: bool) -> Outcome<Value> {
        let key = (track.layer, backwards);
        if let Some(ends) = self.routes.ends.get(&key) {
            return Ok(ends.clone());
        }

        let has_list = |termini: &track::Termini| {
            if backwards { termini.finish.is_some() } else { termini.start.is_some() }
        };
        let is_listed = track.termini.iter().any(has_list);
        let value = |(&place, termini): (&Place, &track::Termini)| {
            if !is_listed || termini.start.is_some() || termini.finish.is_some() {
                Value::Place(place)
            } else {
                Value::None
            }
        };
        let values: Vec<Value> = track.places.iter().zip(&track.termini).map(value).collect();
        let ends = self.carried_to(track, &values, backwards)?;
        self.routes.ends.insert(key, ends.clone());
        Ok(ends)
    }
}
