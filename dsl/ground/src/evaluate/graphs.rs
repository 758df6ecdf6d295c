//! Layers and lists of pairs as graphs.

use cluework_engine::constraints::{Edge, Graph};
use cluework_engine::geometry::{Place, PlaceKind, Places};
use cluework_engine::model::Lit;

use super::Evaluator;
use crate::term::Term;
use crate::value::{Field, List, Value};
use crate::{IndexMap, IndexSet};
use crate::{Outcome, fault};

/// The kinds of the nodes and of the edges of a graph that lies on one kind of place.
pub(super) fn nodes_and_edges(kind: PlaceKind) -> Outcome<(PlaceKind, PlaceKind)> {
    match kind {
        PlaceKind::Cell | PlaceKind::Link => Ok((PlaceKind::Cell, PlaceKind::Link)),
        PlaceKind::Point | PlaceKind::Side => Ok((PlaceKind::Point, PlaceKind::Side)),
        PlaceKind::Margin | PlaceKind::Defined => Err(fault("margins do not form a graph")),
    }
}

fn is_cell(item: &Value) -> bool {
    matches!(item, Value::Place(place) if place.kind == PlaceKind::Cell)
}

impl Evaluator<'_> {
    /// A value as a graph, with the place of each node. The outside, if any, is one node more.
    /// With `joins_equals`, a layer of values joins only neighbours that are equal.
    pub(crate) fn graph(
        &mut self,
        value: &Value,
        joins_equals: bool,
        minds_lone_nodes: bool,
    ) -> Outcome<(Graph, IndexSet<Place>)> {
        match value {
            Value::Field(field) if field.kind != PlaceKind::Defined => {
                self.layer_graph(field, joins_equals)
            }
            Value::List(list) if list.items.iter().any(is_cell) => self.cell_graph(list),
            _ => self.listed_graph(value, minds_lone_nodes),
        }
    }

    /// The cells of a list, each joined to those that are adjacent to it.
    fn cell_graph(&mut self, list: &List) -> Outcome<(Graph, IndexSet<Place>)> {
        let cells = self.cells_of(&list.clone().into())?;
        let places: IndexSet<Place> = cells.iter().map(|cell| cell.1).collect();
        let mut graph = Graph::default();
        for (node, &(is_listed, cell)) in cells.iter().enumerate() {
            graph.nodes.push(self.lowering.lit(is_listed)?);
            let mut adjacent = Places::new();
            self.topology.adjacent(cell, &mut adjacent);
            let others = adjacent.iter().filter_map(|other| places.get_index_of(other));
            let later = others.filter(|&other| other > node);
            graph.edges.extend(later.map(|other| Edge { ends: [node, other], drawn: Lit::TRUE }));
        }
        Ok((graph, places))
    }

    fn layer_graph(
        &mut self,
        field: &Field,
        joins_equals: bool,
    ) -> Outcome<(Graph, IndexSet<Place>)> {
        let grid = self.grid;
        let (nodes, edges) = nodes_and_edges(field.kind)?;
        self.lowering.meter.spend(3 * grid.count(nodes) as u64)?;

        let mut graph = Graph::default();
        let places: IndexSet<Place> = self.topology.places(nodes).collect();
        let mut node_numbered = vec![None; grid.count(nodes)];
        for (node, &place) in places.iter().enumerate() {
            let present =
                field.get(grid, place).map_or(Ok(Term::TRUE), |value| self.truth(value))?;
            graph.nodes.push(self.lowering.lit(present)?);
            node_numbered[grid.index(place).expect("the board has its places")] = Some(node);
        }
        let node_at =
            |place: Place| node_numbered[grid.index(place).filter(|_| place.kind == nodes)?];

        for (drawn, ends) in self.possible_edges(field, edges, &places)? {
            let [Some(a), Some(b)] = ends.map(node_at) else { continue };
            let is_alike = match ends.map(|end| field.get(grid, end)) {
                [Some(a), Some(b)] if joins_equals && !field.is_flag => self.equal(a, b)?,
                _ => Term::TRUE,
            };
            let drawn = self.lowering.terms.both(drawn, is_alike);
            graph.edges.push(Edge { ends: [a, b], drawn: self.lowering.lit(drawn)? });
        }

        if field.with_outside {
            let border = (0..places.len()).filter(|&node| self.topology.is_at_edge(places[node]));
            graph
                .edges
                .extend(border.map(|node| Edge { ends: [node, places.len()], drawn: Lit::TRUE }));
            graph.nodes.push(Lit::TRUE);
        }

        graph.edges.retain(|edge| edge.drawn != Lit::FALSE);
        Ok((graph, places))
    }

    /// The pairs of places that a layer can join, each after the condition that it does.
    fn possible_edges(
        &mut self,
        field: &Field,
        kind: PlaceKind,
        places: &IndexSet<Place>,
    ) -> Outcome<Vec<(Term, [Place; 2])>> {
        let Some(neighbours) = &field.neighbours else {
            let mut edges = Vec::with_capacity(2 * places.len());
            for place in self.topology.places(kind) {
                let drawn = field
                    .get(self.grid, place)
                    .map_or(Ok(Term::TRUE), |value| self.truth(value))?;
                edges.extend(self.topology.ends(place).map(|ends| (drawn, ends)));
            }
            return Ok(edges);
        };

        let mut guards: IndexMap<[Place; 2], Vec<Term>> = IndexMap::default();
        for &place in places {
            let list = self.members(&neighbours.at(self.grid, place)?)?;
            self.lowering.meter.spend(list.items.len() as u64)?;
            for (guard, other) in list.entries().filter(|(_, other)| !matches!(other, Value::None))
            {
                let other = other.place()?;
                if other != place {
                    guards.entry([place.min(other), place.max(other)]).or_default().push(guard);
                }
            }
        }
        Ok(guards
            .into_iter()
            .map(|(ends, guards)| (self.lowering.terms.or(guards), ends))
            .collect())
    }

    /// A place is in the graph while a pair that holds it is in the list. Pairs of the same two
    /// places, in either order, are one edge.
    fn listed_graph(
        &mut self,
        value: &Value,
        minds_lone_nodes: bool,
    ) -> Outcome<(Graph, IndexSet<Place>)> {
        let mut places = IndexSet::default();
        let mut guards: IndexMap<[usize; 2], Vec<Term>> = IndexMap::default();
        for (guard, pair) in self.pairs(value)? {
            let [a, b] = pair.map(|end| places.insert_full(end).0);
            let ends = if guards.contains_key(&[b, a]) { [b, a] } else { [a, b] };
            guards.entry(ends).or_default().push(guard);
        }

        let mut graph = Graph::default();
        let mut at_node = vec![Vec::new(); places.len()];
        for (ends, guards) in guards {
            let drawn = self.lowering.terms.or(guards);
            ends.iter().for_each(|&end| at_node[end].push(drawn));
            graph.edges.push(Edge { ends, drawn: self.lowering.lit(drawn)? });
        }
        for edges in at_node {
            let present = if minds_lone_nodes { self.lowering.terms.or(edges) } else { Term::TRUE };
            graph.nodes.push(self.lowering.lit(present)?);
        }
        Ok((graph, places))
    }

    /// The ends of each item of a list of edges, with the condition under which it is there.
    fn pairs(&mut self, value: &Value) -> Outcome<Vec<(Term, [Place; 2])>> {
        let mut pairs = Vec::new();
        let mut pending: Vec<(Term, Value)> = self
            .members(value)?
            .entries()
            .rev()
            .map(|(guard, item)| (guard, item.clone()))
            .collect();
        while let Some((guard, item)) = pending.pop() {
            let pair = match &item {
                Value::None => continue,
                Value::Cases(cases) => {
                    pending.extend(cases.iter().map(|(when, case)| {
                        (self.lowering.terms.both(guard, *when), case.clone())
                    }));
                    continue;
                }
                Value::List(pair) => pair.places()?.try_into().ok(),
                Value::Place(place) => self.topology.ends(*place),
                _ => None,
            };
            let pair: [Place; 2] = pair
                .ok_or_else(|| item.is_not("each edge to be a pair of places, a link or a side"))?;
            pairs.push((guard, pair));
        }

        Ok(pairs)
    }
}
