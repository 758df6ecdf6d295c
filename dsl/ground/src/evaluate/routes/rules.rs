//! The conditions of the rules that a route brings with it.

use std::rc::Rc;
use std::sync::Arc;

use cluework_engine::constraints::{Acyclic, Constraint, Edge, Graph, Loop, Path};
use cluework_engine::geometry::Place;
use cluework_engine::model::{Lit, Role};
use cluework_language::{Datum, Span};

use super::track::{Termini, Track};
use crate::IndexSet;
use crate::term::Term;
use crate::value::Value;
use crate::{Evaluator, Outcome};

/// What a route may do at one place.
struct Passage {
    may_miss: bool,
    may_pass: bool,
    may_start: bool,
    may_finish: bool,
}

impl Evaluator<'_> {
    fn passage(&self, track: &Track, termini: Termini) -> Passage {
        let route = self.program.layers[track.layer].route.as_ref().expect("the layer is a route");
        let Termini { start, finish, end } = termini;
        let may_miss = ![start, finish, end].contains(&Some(true));
        if track.is_closed {
            return Passage { may_miss, may_pass: true, may_start: false, may_finish: false };
        }
        if termini == Termini::default() {
            let is_free = |list: &Option<_>| list.is_none() && route.ends.is_none();
            return Passage {
                may_miss,
                may_pass: true,
                may_start: is_free(&route.starts),
                may_finish: is_free(&route.finishes),
            };
        }

        // At a place in both lists, a piece is at its end without moving.
        Passage {
            may_miss: may_miss || (start.is_some() && finish.is_some()),
            may_pass: false,
            may_start: end.is_some() || (start.is_some() && finish != Some(true)),
            may_finish: end.is_some() || (finish.is_some() && start != Some(true)),
        }
    }

    /// The condition that the lines at a place are what the declaration allows there.
    pub(crate) fn passes(&mut self, track: &Track, place: Place) -> Outcome<Term> {
        let nodes = track.nodes_at(place);
        let Some(&first) = nodes.first() else { return Ok(Term::TRUE) };
        let Passage { may_miss, may_pass, may_start, may_finish } =
            self.passage(track, track.termini[first]);

        let terms = &mut self.lowering.terms;
        let lines = terms.count(track.lines_at(place).map(|half| track.edges[half.edge].drawn));
        let allowed = [may_miss, may_start || may_finish, may_pass, false, nodes.len() > 1];
        let mut ways = Vec::new();
        let mut least = 0;
        for run in allowed.chunk_by(|a, b| a == b) {
            let most = least + run.len() as i64 - 1;
            ways.extend(run[0].then(|| terms.within(lines, least, most)));
            least = most + 1;
        }
        let mut conditions = vec![terms.or(ways)];

        // Starts and ends can be told apart only by direction.
        let is_directed =
            !track.is_closed && track.termini.iter().any(|one| one.start.or(one.finish).is_some());
        let headings =
            if is_directed { Some(self.headings(track)?) } else { self.known_headings(track) };
        let terms = &mut self.lowering.terms;
        for (&node, headings) in nodes.iter().filter_map(|node| Some((node, headings.as_ref()?))) {
            let entering =
                terms.count(track.halves(node).iter().map(|&half| headings.entering(half)));
            let leaving =
                terms.count(track.halves(node).iter().map(|&half| headings.leaving(half)));
            conditions.push(terms.within(entering, 0, (may_pass || may_finish).into()));
            conditions.push(terms.within(leaving, 0, (may_pass || may_start).into()));

            let halves = track.halves(node).iter();
            for &half in halves.clone().filter(|_| may_pass) {
                let others = halves.clone().filter(|&&other| other != half);
                if !may_finish {
                    let onwards = others.clone().map(|&other| headings.leaving(other));
                    conditions.push(terms.or(onwards.chain([!headings.entering(half)])));
                }
                if !may_start {
                    let before = others.map(|&other| headings.entering(other));
                    conditions.push(terms.or(before.chain([!headings.leaving(half)])));
                }
            }
        }
        Ok(terms.and(conditions))
    }

    /// The condition that the lines are one loop, one path, or paths with no loop among them.
    pub(crate) fn hangs_together(&mut self, track: &Track, span: Span) -> Outcome<Value> {
        let mut graph = Graph { nodes: vec![Lit::TRUE; track.places.len()], edges: Vec::new() };
        for edge in track.edges.iter().filter(|edge| edge.drawn != Term::FALSE) {
            graph.edges.push(Edge { ends: edge.ends, drawn: self.lowering.lit(edge.drawn)? });
        }

        let must_end = |&node: &usize| {
            let passage = self.passage(track, track.termini[node]);
            !passage.may_miss && !passage.may_pass
        };
        let constraint: Arc<dyn Constraint> = match (track.is_closed, track.is_single) {
            (true, _) => Arc::new(Loop(graph)),
            (false, true) => {
                Arc::new(Path { graph, ends: (0..track.places.len()).filter(must_end).collect() })
            }
            (false, false) => Arc::new(Acyclic(graph)),
        };
        Ok(self.one_sided(constraint, span))
    }

    /// The condition that a line at this link or side has the same clue at both ends of its path.
    pub(crate) fn joins_equals(&mut self, track: &Track, line: Place) -> Outcome<Term> {
        let labels = self.labels(track)?;
        let Some(ends) = self.topology.ends(line) else { return Ok(Term::TRUE) };

        // The turns within its two places are part of the way too.
        let mut conditions = Vec::new();
        for half in
            ends.iter().flat_map(|&end| track.nodes_at(end)).flat_map(|&node| track.halves(node))
        {
            let edge = &track.edges[half.edge];
            if edge.ends.iter().all(|&node| ends.contains(&track.places[node])) {
                let equal = self.lowering.terms.equal(labels[edge.ends[0]], labels[edge.ends[1]]);
                conditions.push(self.lowering.terms.or([!edge.drawn, equal]));
            }
        }
        Ok(self.lowering.terms.and(conditions))
    }

    /// For each node, a number that stands for one of the clues at the ends.
    fn labels(&mut self, track: &Track) -> Outcome<Rc<[Term]>> {
        if let Some(labels) = self.routes.labels.get(&track.layer) {
            return Ok(labels.clone());
        }
        let route = self.program.layers[track.layer].route.as_ref().expect("the layer is a route");
        let expr = &route.ends.as_ref().expect("`equal` follows `between`").places;
        let layer = self.with_locals(&[], |this| this.eval(expr))?;

        let clue = |(&place, termini): (&Place, &Termini)| {
            termini.end.map(|_| layer.field()?.at(self.grid, place)?.datum()).transpose()
        };
        let clues: Outcome<Vec<Option<Datum>>> =
            track.places.iter().zip(&track.termini).map(clue).collect();
        let clues = self.at(expr.span, clues)?;
        let mut kinds: IndexSet<&Datum> = clues.iter().flatten().collect();
        kinds.sort_unstable();

        let most = kinds.len().saturating_sub(1) as i64;
        let label =
            |clue: &Option<Datum>| match clue.as_ref().and_then(|clue| kinds.get_index_of(clue)) {
                Some(code) => Ok(Term::constant(code as i64)),
                None => self.lowering.new_number(0, most, Role::Helper).map(Term::from),
            };
        let labels: Rc<[Term]> = clues.iter().map(label).collect::<Outcome<_>>()?;
        self.routes.labels.insert(track.layer, labels.clone());
        Ok(labels)
    }
}
