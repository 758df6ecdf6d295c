//! The connected groups of graphs that depend on the answer.
//!
//! A group has no variables of its own. A rule that adds up known numbers over it gets a *total*,
//! and one that asks whether it holds a place gets a *pair*. Each is made when first asked for, and
//! all are defined together after the last rule.

mod encoding;

use std::sync::Arc;

use cluework_engine::constraints::Graph;
use cluework_engine::geometry::Place;
use cluework_engine::model::{Assignment, Lit, Role, Var};
use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::term::Term;
use crate::value::{Field, Group, List, Tag, Value};
use crate::{IndexMap, IndexSet};
use crate::{Outcome, fault};

/// The graphs whose groups the rules ask about.
#[derive(Default)]
pub(crate) struct Graphs {
    asked: IndexMap<Graph, Asked>,
    /// Values seen before, which are kept so that their addresses stay theirs.
    by_address: IndexMap<usize, (Value, usize)>,
}

/// What the rules have asked about one graph.
#[derive(Default)]
struct Asked {
    places: IndexSet<Place>,
    /// Where the board fixes the graph, each node's group.
    known: Option<Vec<Value>>,
    /// The position of the division that the graph is, if it is one.
    division: Option<usize>,
    /// The totals asked for, by the weights that they add up.
    totals: IndexMap<Vec<i32>, Vec<Option<Var>>>,
    /// Which of those each sample stands for, counted or summed.
    samples: Vec<(Option<Arc<Field>>, bool, usize)>,
    /// The flag that two nodes, the lesser first, lie in one group.
    pairs: IndexMap<[usize; 2], Lit>,
    /// In a division, the edges. They serve as pairs, since no wall stands within a piece.
    edges: FxHashMap<[usize; 2], Lit>,
    /// For a layer, whether each node shares its value with another of its group.
    repeats: Vec<(Arc<Field>, Vec<Term>)>,
}

impl Asked {
    /// The flag that two different nodes lie in one group, if there is one yet.
    fn pair(&self, a: usize, b: usize) -> Option<Lit> {
        let ends = [a.min(b), a.max(b)];
        self.edges.get(&ends).or_else(|| self.pairs.get(&ends)).copied()
    }
}

fn known_groups(graph: &Graph, places: &IndexSet<Place>) -> Option<Vec<Value>> {
    if graph.vars().iter().any(|&var| var != Var::ONE) {
        return None;
    }
    let labels = graph.component_labels(&Assignment(vec![1]));
    let mut members = vec![Vec::new(); labels.len()];
    for (node, &place) in
        places.iter().enumerate().filter(|(node, _)| graph.nodes[*node] == Lit::TRUE)
    {
        members[labels[node]].push(place);
    }
    let groups: Vec<Value> = members.into_iter().map(Value::list).collect();
    Some(labels.into_iter().map(|label| groups[label].clone()).collect())
}

impl Evaluator<'_> {
    /// The position of a value's graph among those that are asked about.
    pub(super) fn ask_about(&mut self, value: &Value) -> Outcome<usize> {
        let address = match value {
            Value::Field(field) => Arc::as_ptr(field).addr(),
            Value::List(list) => Arc::as_ptr(list).addr(),
            &Value::Pieces(graph) => return Ok(graph),
            other => return Err(other.is_not("a layer or a list of pairs of places")),
        };
        if let Some(&(_, graph)) = self.graphs.by_address.get(&address) {
            return Ok(graph);
        }

        let (graph, places) = self.graph(value, true, true)?;
        let known = known_groups(&graph, &places);
        let entry = self.graphs.asked.entry(graph);
        let index = entry.index();
        let asked =
            entry.or_insert_with(|| Asked { places: places.clone(), known, ..Asked::default() });
        // The same graph over other places is rare enough to refuse.
        if asked.places.as_slice() != places.as_slice() {
            return Err(fault("two graphs have the same conditions but different places"));
        }
        self.graphs.by_address.insert(address, (value.clone(), index));
        Ok(index)
    }

    /// The pieces of a free division, whose links are unknown.
    pub(super) fn free_division(&mut self, layer: usize, links: Field) -> Outcome<Value> {
        let index = self.ask_about(&links.into())?;
        let (graph, asked) = self.graphs.asked.get_index_mut(index).expect("it was asked about");
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        asked.edges = graph.edges.iter().map(|edge| (sorted(edge.ends), edge.drawn)).collect();
        asked.division = Some(layer);
        Ok(Value::Pieces(index))
    }

    fn asked(&self, graph: usize) -> Outcome<(&Graph, &Asked)> {
        let asked = self.graphs.asked.get_index(graph);
        asked.ok_or_else(|| fault("a wording can name a piece, but cannot show what is in it"))
    }

    /// Whether a place is a node of a graph.
    pub(super) fn is_node(&self, graph: usize, place: Place) -> bool {
        self.graphs.asked[graph].places.contains(&place)
    }

    /// The group of a place, which is empty if the graph lacks the place.
    pub(super) fn group_at(&mut self, graph: usize, place: Place) -> Outcome<Value> {
        let Asked { places, known, division, .. } = self.asked(graph)?.1;
        Ok(match (places.get_index_of(&place), known) {
            (Some(node), Some(groups)) => groups[node].clone(),
            (Some(node), None) => Value::Group(Arc::new(Group {
                graph,
                node,
                place,
                division: *division,
                sample: None,
            })),
            (None, _) => Value::list(None::<Place>),
        })
    }

    /// The groups of a graph as a value, which is a plain list if the board fixes them.
    pub(super) fn pieces_of(&mut self, graph: usize) -> Outcome<Value> {
        match self.asked(graph)?.1.known {
            Some(_) => self.groups_of(graph, false).map(Value::from),
            None => Ok(Value::Pieces(graph)),
        }
    }

    /// The groups of a graph, each at its first place or, with `repeats`, at each of its places.
    pub(super) fn groups_of(&mut self, graph: usize, repeats: bool) -> Outcome<List> {
        let asked = self.asked(graph)?.1;
        if let Some(groups) = &asked.known {
            let starts_here = |(group, place): &(&Value, &Place)| matches!(group, Value::List(cells) if matches!(cells.items.first(), Some(Value::Place(first)) if first == *place));
            let groups = groups
                .iter()
                .zip(&asked.places)
                .filter(starts_here)
                .map(|(group, _)| group.clone());
            return Ok(List {
                tag: Tag::Division { covers_all: false },
                ..List::of(groups.collect())
            });
        }

        let mut entries = Vec::new();
        for (node, place) in asked.places.clone().into_iter().enumerate() {
            let mut conditions = vec![self.together(graph, node, node)?];
            for earlier in (0..node).filter(|_| !repeats) {
                conditions.push(!self.together(graph, earlier, node)?);
            }
            entries.push((self.lowering.terms.and(conditions), self.group_at(graph, place)?));
        }
        Ok(List::guarded(entries))
    }

    /// The condition that two nodes are present and connected.
    fn together(&mut self, graph: usize, a: usize, b: usize) -> Outcome<Term> {
        self.lowering.meter.spend(1)?;
        let (Graph { nodes, .. }, asked) = self.asked(graph)?;
        let lit = match asked.pair(a, b) {
            _ if a == b => nodes[a],
            _ if nodes[a] == Lit::FALSE || nodes[b] == Lit::FALSE => Lit::FALSE,
            Some(lit) => lit,
            None => {
                self.lowering.meter.grow(4)?;
                let lit = self.lowering.new_flag();
                self.graphs.asked[graph].pairs.insert([a.min(b), a.max(b)], lit);
                lit
            }
        };
        Ok(self.lowering.terms.lit(lit))
    }

    /// The condition that a group holds a place.
    pub(super) fn group_has(&mut self, group: &Group, place: Place) -> Outcome<Term> {
        match self.asked(group.graph)?.1.places.get_index_of(&place) {
            Some(node) => self.together(group.graph, group.node, node),
            None => Ok(Term::FALSE),
        }
    }

    /// The condition that two groups of one graph are the same, as two empty ones are.
    pub(super) fn same_group(&mut self, a: &Group, b: &Group) -> Outcome<Term> {
        let together = self.together(a.graph, a.node, b.node)?;
        let has_a = self.together(a.graph, a.node, a.node)?;
        let has_b = self.together(a.graph, b.node, b.node)?;
        let are_empty = self.lowering.terms.both(!has_a, !has_b);
        Ok(self.lowering.terms.or([together, are_empty]))
    }

    /// What each place of a graph would be as an item of a group.
    fn group_values(&self, group: &Group) -> Outcome<Vec<Value>> {
        let places = &self.asked(group.graph)?.1.places;
        self.lowering.meter.spend(places.len() as u64)?;
        let value = |&place: &Place| match &group.sample {
            Some(sample) => sample.at(self.grid, place),
            None => Ok(place.into()),
        };
        places.iter().map(value).collect()
    }

    /// A group as a list, in which `none` stands only if `with_blanks`.
    pub(super) fn group_items(&mut self, group: &Group, with_blanks: bool) -> Outcome<List> {
        let mut entries = Vec::new();
        for (node, item) in self.group_values(group)?.into_iter().enumerate() {
            if with_blanks || !matches!(item, Value::None) {
                entries.push((self.together(group.graph, group.node, node)?, item));
            }
        }
        Ok(List::guarded(entries))
    }

    /// The condition that a group's values are all the same.
    pub(super) fn same_in_group(&mut self, group: &Group) -> Outcome<Term> {
        let values = self.group_values(group)?;
        let mut each = Vec::new();
        for (node, value) in values.iter().enumerate() {
            let equal = self.equal(&values[group.node], value)?;
            if equal != Term::TRUE && node != group.node {
                let together = self.together(group.graph, group.node, node)?;
                each.push(self.lowering.terms.or([!together, equal]));
            }
        }
        Ok(self.lowering.terms.and(each))
    }

    /// The condition that no value of `sample` occurs twice in a group.
    pub(super) fn distinct_in_group(
        &mut self,
        group: &Group,
        sample: &Arc<Field>,
    ) -> Outcome<Term> {
        let known =
            self.asked(group.graph)?.1.repeats.iter().find(|(seen, _)| Arc::ptr_eq(seen, sample));
        let repeats = match known {
            Some((_, repeats)) => repeats.clone(),
            None => {
                let repeats = self.repeats(group)?;
                self.graphs.asked[group.graph].repeats.push((sample.clone(), repeats.clone()));
                repeats
            }
        };

        let mut each = Vec::new();
        for (node, repeat) in
            repeats.into_iter().enumerate().filter(|(_, repeat)| *repeat != Term::FALSE)
        {
            let together = self.together(group.graph, group.node, node)?;
            each.push(!self.lowering.terms.both(together, repeat));
        }
        Ok(self.lowering.terms.and(each))
    }

    /// For each node, a flag that another of its group has its value. All groups share these, so
    /// their number grows with the square of the board and not with its cube.
    fn repeats(&mut self, group: &Group) -> Outcome<Vec<Term>> {
        let values = self.group_values(group)?;
        let mut clashes = vec![Vec::new(); values.len()];
        for (a, value) in values.iter().enumerate() {
            let is_blank = self.equal(value, &Value::None)?;
            for b in (0..a).filter(|_| is_blank != Term::TRUE) {
                let equal = self.equal(value, &values[b])?;
                if equal != Term::FALSE {
                    let together = self.together(group.graph, a, b)?;
                    let clash = self.lowering.terms.and([together, equal, !is_blank]);
                    clashes[a].push(clash);
                    clashes[b].push(clash);
                }
            }
        }

        let flag = |clashes| {
            let repeat = self.lowering.terms.or(clashes);
            self.lowering.lit(repeat).map(|lit| self.lowering.terms.lit(lit))
        };
        clashes.into_iter().map(flag).collect()
    }

    /// The count or the sum of a group, if what each place adds is known.
    pub(super) fn group_total(&mut self, group: &Group, counts: bool) -> Outcome<Option<Term>> {
        let address = |sample: &Option<Arc<Field>>| sample.as_ref().map(Arc::as_ptr);
        let asked = self.asked(group.graph)?.1;
        let seen = asked
            .samples
            .iter()
            .find(|seen| (address(&seen.0), seen.1) == (address(&group.sample), counts));
        if let Some(&(_, _, measure)) = seen {
            return self.total(group.graph, measure, group.node).map(Some);
        }

        let mut weights = Vec::new();
        for value in self.group_values(group)? {
            weights.push(match value {
                Value::None => 0,
                Value::Flag(flag) => flag.into(),
                Value::Condition(_) | Value::Cases(_) => return Ok(None),
                _ if counts => 1,
                Value::Number(number @ 0..=1_000_000) => number as i32,
                _ => return Ok(None),
            });
        }

        let measure = self.measure(group.graph, weights);
        self.graphs.asked[group.graph].samples.push((group.sample.clone(), counts, measure));
        self.total(group.graph, measure, group.node).map(Some)
    }

    fn measure(&mut self, graph: usize, mut weights: Vec<i32>) -> usize {
        let (graph, asked) = self.graphs.asked.get_index_mut(graph).expect("a group has its graph");
        weights.resize(graph.nodes.len(), 0);
        let entry = asked.totals.entry(weights);
        let index = entry.index();
        entry.or_insert_with(|| vec![None; graph.nodes.len()]);
        index
    }

    fn total(&mut self, graph: usize, measure: usize, node: usize) -> Outcome<Term> {
        let (weights, totals) =
            self.graphs.asked[graph].totals.get_index_mut(measure).expect("a measure was made");
        if let Some(total) = totals[node] {
            return Ok(Term::from(total));
        }
        let total = self.lowering.new_number(
            0,
            weights.iter().copied().map(i64::from).sum(),
            Role::Helper,
        )?;
        totals[node] = Some(total);
        Ok(Term::from(total))
    }
}
