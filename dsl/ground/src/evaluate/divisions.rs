//! The values of divisions: lists of pieces, each of which is a list of cells.
//!
//! | declared as | the unknowns are | a piece is |
//! | --- | --- | --- |
//! | `pieces` | a flag for each link | the [group](super::groups) of a cell |
//! | `pieces from …` | a flag for each piece in the list | known, and perhaps not chosen |
//! | `pieces around …` | the owner of each cell | its owner's cells |

use std::sync::Arc;

use cluework_engine::geometry::{Offset, Place, PlaceKind, Places};
use cluework_language::syntax::{Division, Expr};
use cluework_language::{Datum, Diagnostic, Domain, Error, Site, Values};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Evaluator;
use crate::defined::DefinedPlaces;
use crate::term::Term;
use crate::value::{Field, List, Tag, Value};
use crate::{Outcome, fault};

/// The conditions under which a list has one piece.
type Guards = smallvec::SmallVec<[Term; 1]>;

fn piece(layer: usize, index: usize, cells: List) -> Value {
    List { tag: Tag::Piece { layer: layer as u32, index: index as u32 }, ..cells }.into()
}

impl Evaluator<'_> {
    /// The value of a layer that is declared as `pieces`.
    pub(super) fn division(&mut self, layer: usize, division: &Division) -> Outcome<Value> {
        match (division, self.unknown[layer]) {
            (Division::Owned { owners }, _) => self.owned_division(layer, owners),
            (Division::Listed { pieces, .. }, true) => self.listed_division(layer, pieces),
            (Division::Free, true) => {
                self.values(layer).and_then(|links| self.free_division(layer, links))
            }
            (_, false) => self.stated_division(layer),
        }
    }

    /// The pieces that a board's links show. One with a link of its outline still open is left out.
    fn stated_division(&mut self, layer: usize) -> Outcome<Value> {
        let links = Value::from(self.values(layer)?);
        let graph = self.ask_about(&links)?;
        let mut pieces = Vec::new();
        for group in self.groups_of(graph, false)?.items {
            let cells = self.items(&group)?;
            let is_open = |link: Option<Place>| {
                let index = link.and_then(|link| self.grid.index(link));
                index.is_some_and(|index| *self.board.value(layer, index) == Datum::None)
            };
            let is_inner = |link: &Option<Place>| {
                let ends = link.and_then(Place::ends).into_iter().flatten();
                ends.map(|end| cells.guard_of(end)).all(|holds| holds == Term::TRUE)
            };
            let outline = cells
                .places()?
                .into_iter()
                .flat_map(|cell| self.topology.around(cell, PlaceKind::Link));
            if !outline.filter(|&link| is_open(link)).any(|link| !is_inner(&link)) {
                pieces.push(piece(layer, pieces.len(), List::clone(&cells)));
            }
        }
        Ok(List { tag: Tag::Division { covers_all: false }, ..List::of(pieces) }.into())
    }

    /// Gives each different piece of a list a flag.
    fn listed_division(&mut self, layer: usize, list: &Expr) -> Outcome<Value> {
        let options = self.with_locals(&[], |this| this.options(list));
        let options = self.at(list.span, options)?;

        let flag = Arc::new(Domain { values: Values::Flag, is_list: false, optional: false });
        let mut slots = Vec::with_capacity(options.len());
        let mut entries = Vec::with_capacity(options.len());
        for (index, (cells, guards)) in options.into_iter().enumerate() {
            let slot = self.new_slot(flag.clone(), self.role(layer, Place::defined(index)))?;
            let is_chosen = self.lowering.terms.lit(slot.var.is(1));
            // A `?` clue decides which pieces are in the list.
            let is_allowed = self.lowering.terms.or(guards.into_iter().chain([!is_chosen]));
            self.lowering.defining(|lowering| lowering.require(is_allowed, &[]))?;

            slots.push(Some(slot));
            entries.push((
                is_chosen,
                piece(layer, index, List::of(cells.into_iter().map(Value::Place).collect())),
            ));
        }

        let pieces = List { tag: Tag::Division { covers_all: true }, ..List::guarded(entries) };
        self.declared.slots[layer] = Some(slots.into());
        let places = Arc::new(DefinedPlaces::new(pieces, self.grid));
        self.declared.pieces[layer] = Some(places.clone());
        Ok(Value::List(places.items.clone()))
    }

    /// The different pieces of a list, in reading order within, with the guards that list each.
    fn options(&mut self, list: &Expr) -> Outcome<IndexMap<Vec<Place>, Guards, FxBuildHasher>> {
        let value = self.eval(list)?;
        let listed = self.members(&value)?;
        let mut options = IndexMap::<_, Guards, _>::default();
        options.reserve(listed.items.len());
        for (guard, item) in listed.entries() {
            let mut cells = self.members(item)?.places()?;
            self.lowering.meter.spend(cells.len() as u64)?;
            cells.sort_unstable();
            cells.dedup();
            if !self.is_connected(&cells) {
                let name = Site::name_of(&item.datum()?, self.grid.tiling);
                return Err(fault(format!(
                    "each piece must be connected cells, but one is `{name}`"
                )));
            }
            options.entry(cells).or_default().push(guard);
        }
        Ok(options)
    }

    /// Whether some places in reading order are cells, at least one, that hang together.
    fn is_connected(&self, cells: &[Place]) -> bool {
        // In most pieces, each cell but the first has an earlier one above it or to its left.
        let follows = |(at, &cell): (usize, &Place)| {
            let is_joined = || {
                cells[at - 1] == cell.moved(Offset::LEFT)
                    || cells[..at].binary_search(&cell.moved(Offset::UP)).is_ok()
            };
            cell.kind == PlaceKind::Cell && (at == 0 || is_joined())
        };
        if self.topology.is_plain() && cells.iter().enumerate().all(follows) {
            return !cells.is_empty();
        }

        let mut is_reached = vec![false; cells.len()];
        let mut pending = Places::from_iter(cells.first().copied());
        while let Some(cell) = pending.pop() {
            if let Ok(at) = cells.binary_search(&cell)
                && cell.kind == PlaceKind::Cell
                && !std::mem::replace(&mut is_reached[at], true)
            {
                self.topology.adjacent(cell, &mut pending);
            }
        }
        !cells.is_empty() && !is_reached.contains(&false)
    }

    /// A piece for each owner, of the cells that hold its number.
    fn owned_division(&mut self, layer: usize, owners: &Expr) -> Outcome<Value> {
        let homes = self.with_locals(&[], |this| this.homes(owners));
        let homes = self.at(owners.span, homes)?;
        let numbers = if self.unknown[layer] {
            self.unknown_owners(layer, &homes)?
        } else {
            self.values(layer)?
        };

        let cells: Vec<Place> = self.topology.places(PlaceKind::Cell).collect();
        self.lowering.meter.spend((homes.len() * cells.len()) as u64)?;
        let mut pieces = Vec::new();
        for (index, home) in homes.iter().enumerate() {
            let number = Value::Number(index as i64 + 1);
            let mut entries = Vec::new();
            for &cell in &cells {
                let is_own = match home.contains(&cell) {
                    true => Term::TRUE,
                    false => self.equal(&numbers.at(self.grid, cell)?, &number)?,
                };
                entries.push((is_own, cell.into()));
            }
            let label = Some(Datum::Place(home[0]));
            pieces.push(piece(layer, index, List { label, ..List::guarded(entries) }));
        }

        let covers_all = self.unknown[layer] && !self.program.layers[layer].domains()[0].optional;
        Ok(List { tag: Tag::Division { covers_all }, ..List::of(pieces) }.into())
    }

    /// The cells of each owner: those that it is, holds or meets.
    pub fn homes(&mut self, owners: &Expr) -> Outcome<Vec<Places>> {
        let owners = self.eval(owners).and_then(|owners| self.members(&owners))?;
        let home = |owner: &Value| {
            let mut cells = Places::new();
            for place in owner.places_within() {
                self.topology.meeting(place, PlaceKind::Cell, &mut cells);
            }
            if cells.is_empty() {
                Err(owner.is_not("each owner to be a place, or a list of cells"))
            } else {
                Ok(cells)
            }
        };
        owners.sure()?.iter().map(home).collect()
    }

    /// Gives each cell a variable for its owner, which an owner's own cells have already.
    fn unknown_owners(&mut self, layer: usize, homes: &[Places]) -> Outcome<Field> {
        let declaration = &self.program.layers[layer];
        let mut domains = self.domains(declaration)?;
        let mut is_taken = vec![false; domains.len()];
        for (number, home) in (1..).zip(homes) {
            let own = Arc::new(Domain {
                values: Values::Range(number, number),
                is_list: false,
                optional: false,
            });
            for (cell, index) in
                home.iter().filter_map(|&cell| Some((cell, self.grid.index(cell)?)))
            {
                if std::mem::replace(&mut is_taken[index], true)
                    && domains[index] != Some(own.clone())
                {
                    let message = format!(
                        "{cell} would lie in more than one piece of `{}`",
                        declaration.name()
                    );
                    return Err(Error::Board(Diagnostic::new(message)));
                }
                domains[index] = Some(own.clone());
            }
        }
        self.unknown_layer(layer, domains)
    }

    /// Each piece of a division that could hold a cell, after the condition that it does.
    pub(super) fn pieces_holding(
        &mut self,
        pieces: &List,
        cell: Place,
    ) -> Outcome<Vec<(Term, Value)>> {
        let mut holders = Vec::new();
        for &at in pieces.holding(cell) {
            let is_chosen = pieces.guards.get(at).copied().unwrap_or(Term::TRUE);
            let cells = self.items(&pieces.items[at])?;
            self.lowering.meter.spend(1 + cells.guards.len() as u64 / 8)?;
            let holds = if cells.guards.is_empty() { Term::TRUE } else { cells.guard_of(cell) };
            holders.push((self.lowering.terms.both(is_chosen, holds), pieces.items[at].clone()));
        }
        Ok(holders)
    }

    /// `division[cell]`
    pub(super) fn piece_holding(
        &mut self,
        pieces: &List,
        cell: Place,
        covers_all: bool,
    ) -> Outcome<Value> {
        let mut cases = self.pieces_holding(pieces, cell)?;
        if !covers_all {
            let is_held = self.lowering.terms.or(cases.iter().map(|case| case.0));
            cases.push((!is_held, Value::None));
        }
        self.choose(cases)
    }

    /// The condition that two choices between the pieces of one division are the same. `None` for any
    /// other choices.
    pub(super) fn same_piece(&mut self, a: &[(Term, Value)], b: &[(Term, Value)]) -> Option<Term> {
        let key = |(_, case): &(Term, Value)| match case {
            Value::List(list) if let Tag::Piece { layer, index } = list.tag => {
                Some(Some((layer, index)))
            }
            Value::None => Some(None),
            _ => None,
        };
        let keyed = |cases: &[(Term, Value)]| -> Option<IndexMap<_, _, FxBuildHasher>> {
            cases.iter().map(|case| Some((key(case)?, case.0))).collect()
        };
        let a = keyed(a)?;
        let b = keyed(b)?;
        let mut layers = a.keys().chain(b.keys()).flatten().map(|key| key.0);
        let first = layers.next()?;
        if layers.any(|layer| layer != first) {
            return None;
        }

        let terms = &mut self.lowering.terms;
        let ways: Vec<Term> =
            a.iter().filter_map(|(key, &own)| Some(terms.both(own, *b.get(key)?))).collect();
        Some(terms.or(ways))
    }
}
