//! From what a board states to the literals of a puzzle, and from values back to a board.
//!
//! A division with a list has a variable for each piece, though a board holds its links. A link
//! that joins two cells rules out the pieces with just one of them, and a wall those with both.

use cluework_engine::geometry::{Place, PlaceKind};
use cluework_engine::model::{Assignment, Lit, Var};
use cluework_language::syntax::LayerRole;
use cluework_language::{Board, Content, Datum, Diagnostic, Error, Mark, Site};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, ToSmolStr};

use super::defined::DefinedPlaces;
use super::slot::{Slot, misplaced, no_such_place};
use super::{Outcome, Puzzle, sparse};

impl Puzzle<'_> {
    /// What a board states of the unknown layers, as literals. If the board is `complete`, a blank
    /// in a layer to find is a statement too.
    pub fn statements(&self, board: &Board, complete: bool) -> Outcome<Vec<Lit>> {
        let mut lits = Vec::with_capacity(48);
        let layers = self.program.layers.iter().zip(&board.layers);
        for (layer, (declaration, content)) in layers.enumerate() {
            let blanks_count = complete && declaration.role == LayerRole::Find;
            match content {
                Content::Empty | Content::Clues(_) => {}
                Content::Places(links) if declaration.has_listed_places() => {
                    self.state_pieces(layer, links, blanks_count, &mut lits)?;
                }
                Content::Places(values) => {
                    self.state_values(layer, values, blanks_count, &mut lits)?
                }
                Content::Named(_)
                    if self.slots(layer).is_empty() && declaration.role == LayerRole::Given => {}
                Content::Named(entries) => {
                    let values = self.by_position(layer, entries, blanks_count)?;
                    self.state_values(layer, &values, blanks_count, &mut lits)?;
                }
            }
        }
        Ok(lits)
    }

    /// Adds a literal for each value of a layer, by the numbers of its places.
    #[inline]
    fn state_values(
        &self,
        layer: usize,
        values: &[Datum],
        blanks_count: bool,
        lits: &mut Vec<Lit>,
    ) -> Outcome<()> {
        let declaration = &self.program.layers[layer];
        let slots = self.slots(layer);
        let values = &values[..values.len().min(slots.len())];
        let is_stated = |value: &Datum| blanks_count | !matches!(value, Datum::None);

        for index in sparse::positions(values, is_stated) {
            let value = &values[index];
            let slot = slots[index].as_ref();
            let code = match (value, slot) {
                (Datum::None | Datum::Flag(false), None) => continue,
                // A `?` states only that the place is not blank.
                (Datum::Unknown, Some(slot)) => {
                    if let Some(none) = slot.encode(&Datum::None) {
                        lits.push(slot.var.is_not(none));
                    }
                    continue;
                }
                (Datum::None, Some(slot)) if declaration.is_flag() => Some((slot.var, 0)),
                _ => slot.and_then(|slot| Some((slot.var, slot.encode(value)?))),
            };

            let Some((var, code)) = code else {
                let place = declaration.kind().and_then(|kind| self.board.grid.place(kind, index));
                let site = self.site(layer, place.unwrap_or_else(|| Place::defined(index)));
                return Err(misplaced(
                    declaration.name(),
                    &site,
                    value,
                    slot.map(|slot| &*slot.domain),
                ));
            };
            lits.push(self.holding(var, code));
        }
        Ok(())
    }

    /// The value that some entries give to each of a layer's defined places. If blanks count, a
    /// place that is left out has 0 where that is its way to be empty.
    fn by_position(
        &self,
        layer: usize,
        entries: &[(SmolStr, Datum)],
        blanks_count: bool,
    ) -> Outcome<Vec<Datum>> {
        let Some(places) = self.listed_places(layer) else { return Ok(Vec::new()) };
        let refuse = |message: String| Err(Error::Board(Diagnostic::new(message)));
        let name_of_layer = self.program.layers[layer].name();
        let zero = Datum::Number(0);
        let is_empty = |value: &Datum| !value.is_yes() || *value == zero;

        let mut values = vec![Datum::None; places.count()];
        // For each place, how many of its links have named it.
        let mut by_links = vec![0; places.count()];
        for (name, value) in entries {
            let Some(index) = places.find(name) else {
                if is_empty(value) && self.board.grid.named(name).is_some() {
                    continue;
                }
                return Err(no_such_place(self.program, layer, name));
            };
            let earlier = std::mem::replace(&mut values[index], value.clone());
            if earlier != Datum::None && earlier != *value {
                let site = places.site(index);
                return refuse(format!(
                    "the `{name_of_layer}` of {site} is both {earlier} and {value}"
                ));
            }
            by_links[index] += usize::from(places.named(name).is_none());
        }

        for (index, value) in values.iter_mut().enumerate().filter(|_| blanks_count) {
            let is_short = |site: &Site| by_links[index] < site.links(self.board.grid).len();
            if by_links[index] > 0 && !is_empty(value) && is_short(&places.site(index)) {
                return refuse(format!(
                    "the `{name_of_layer}` of {} reach only part of the way",
                    places.site(index)
                ));
            }
            let domain = self.slots(layer)[index].as_ref().map(|slot| &slot.domain);
            if *value == Datum::None
                && domain.is_some_and(|domain| !domain.optional && domain.allows(&zero))
            {
                *value = zero.clone();
            }
        }
        Ok(values)
    }

    /// Adds what the links of a division say of the pieces in its list.
    fn state_pieces(
        &self,
        layer: usize,
        links: &[Datum],
        blanks_count: bool,
        lits: &mut Vec<Lit>,
    ) -> Outcome<()> {
        let Some(pieces) = self.listed_places(layer) else { return Ok(()) };
        let board = crate::topology(self.program, self.board)?;
        let mut is_ruled_out = vec![false; pieces.count()];
        for (place, value) in board.grid().places(PlaceKind::Link).zip(links) {
            if !board.contains(place) && value.is_yes() {
                return Err(misplaced(
                    self.program.layers[layer].name(),
                    &place.into(),
                    value,
                    None,
                ));
            }
            if blanks_count || *value != Datum::None {
                ruled_out(pieces, place, value.is_yes())
                    .for_each(|piece| is_ruled_out[piece] = true);
            }
        }

        for (slot, is_ruled_out) in self.slots(layer).iter().flatten().zip(is_ruled_out) {
            if is_ruled_out || blanks_count {
                lits.push(self.holding(slot.var, (!is_ruled_out).into()));
            }
        }
        Ok(())
    }

    /// What the player's entries and pencil marks state.
    pub fn marks(&self) -> Result<Vec<Lit>, Error> {
        let mut lits = Vec::new();
        for mark in &self.board.marks {
            self.state_mark(mark, &mut lits)?;
        }
        for layer in 0..self.program.layers.len() {
            self.state_outlined(layer, &mut lits)?;
        }
        Ok(lits)
    }

    /// Adds that a piece of a list is chosen, if the player has drawn its outline or joined its cells,
    /// and no other piece fits there.
    fn state_outlined(&self, layer: usize, lits: &mut Vec<Lit>) -> Outcome<()> {
        let joins = |mark: &Mark| match (&mark.place, &mark.values[..]) {
            (Site::Place(link), [value]) if mark.layer == layer => Some((*link, value.is_yes())),
            _ => None,
        };
        let Some(pieces) = self.listed_places(layer) else { return Ok(()) };
        let marked: FxHashMap<Place, bool> = self.board.marks.iter().filter_map(joins).collect();
        if marked.is_empty() {
            return Ok(());
        }

        let board = crate::topology(self.program, self.board)?;
        let mut is_left = vec![true; pieces.count()];
        let mut is_outlined = vec![true; pieces.count()];
        // For each piece that has inner links, whether all are joined.
        let mut is_joined = vec![None; pieces.count()];
        for link in board.places(PlaceKind::Link) {
            let joins = marked.get(&link).copied();
            let excluded = joins.into_iter().flat_map(|joins| ruled_out(pieces, link, joins));
            excluded.for_each(|piece| is_left[piece] = false);
            for piece in ruled_out(pieces, link, false) {
                *is_joined[piece].get_or_insert(true) &= joins == Some(true);
            }
            if joins != Some(false) {
                ruled_out(pieces, link, true).for_each(|piece| is_outlined[piece] = false);
            }
        }

        for cell in board.places(PlaceKind::Cell) {
            let mut left = pieces.holding(cell).iter().filter(|&&piece| is_left[piece]);
            if let (Some(&piece), None) = (left.next(), left.next())
                && (std::mem::take(&mut is_outlined[piece])
                    | (is_joined[piece].take() == Some(true)))
            {
                lits.extend(self.slots(layer)[piece].iter().map(|slot| self.holding(slot.var, 1)));
            }
        }
        Ok(())
    }

    /// Adds what one entry, or the pencil marks at one place, state.
    pub fn state_mark(&self, mark: &Mark, lits: &mut Vec<Lit>) -> Result<(), Error> {
        let declaration = &self.program.layers[mark.layer];
        if let (Site::Place(link), Some(pieces)) = (&mark.place, self.listed_places(mark.layer)) {
            if let [joins] = &mark.values[..] {
                let slots = ruled_out(pieces, *link, joins.is_yes())
                    .map(|piece| &self.slots(mark.layer)[piece]);
                lits.extend(slots.flatten().map(|slot| self.holding(slot.var, 0)));
            }
            return Ok(());
        }

        let Some(place) = self.place(mark.layer, &mark.place) else {
            // Crossing out a link that no place runs along says nothing.
            let name = mark.place.to_string();
            let is_empty = |value: &Datum| !value.is_yes() || value.number() == Some(0);
            let is_idle =
                mark.values.iter().all(is_empty) && self.board.grid.named(&name).is_some();
            return if is_idle {
                Ok(())
            } else {
                Err(no_such_place(self.program, mark.layer, &name))
            };
        };
        let slot = self.slot(mark.layer, place);
        let mut codes = Vec::new();
        for value in &mark.values {
            let Some(code) = slot.and_then(|slot| slot.encode(value)) else {
                return Err(misplaced(
                    declaration.name(),
                    &mark.place,
                    value,
                    slot.map(|slot| &*slot.domain),
                ));
            };
            codes.push(code);
        }

        // Pencil marks only rule out the other values.
        let Some(&Slot { var, .. }) = slot else { return Ok(()) };
        if let ([only], Some(_)) = (&codes[..], mark.entry()) {
            lits.push(self.holding(var, *only));
        } else {
            let variable = self.model.variable(var);
            let unmarked = (variable.low..=variable.high).filter(|code| !codes.contains(code));
            lits.extend(unmarked.map(|code| !self.holding(var, code)));
        }
        Ok(())
    }

    /// The board with its unknown layers filled in, and no marks.
    pub fn solved(&self, values: &Assignment) -> Board {
        self.with_values(|slot| Some(slot.decode(values.value(slot.var))))
    }

    /// The board with those places filled in for whose variables `settled` has a value. A place that
    /// is settled as empty holds `false`.
    pub fn filled(&self, settled: impl Fn(Var) -> Option<i32>) -> Board {
        self.with_values(|slot| match slot.decode(settled(slot.var)?) {
            Datum::None => Some(Datum::Flag(false)),
            value => Some(value),
        })
    }

    fn with_values(&self, value_of: impl Fn(&Slot) -> Option<Datum>) -> Board {
        let content = |layer: usize| {
            let Some(slots) = &self.searched_stage().declared.slots[layer] else {
                return self.board.layers.get(layer).cloned().unwrap_or_default();
            };
            let values =
                slots.iter().map(|slot| slot.as_ref().and_then(&value_of).unwrap_or_default());
            match self.listed_places(layer) {
                None => Content::Places(values.collect()),
                Some(pieces) if self.program.layers[layer].division.is_some() => {
                    Content::Places(self.links_of(pieces, &values.collect::<Vec<_>>()))
                }
                Some(places) => {
                    let stated = values.enumerate().filter(|(_, value)| *value != Datum::None);
                    Content::Named(
                        stated
                            .map(|(index, value)| (places.site(index).to_smolstr(), value))
                            .collect(),
                    )
                }
            }
        };

        let layers = (0..self.program.layers.len()).map(content).collect();
        Board {
            grid: self.board.grid,
            params: self.board.params.clone(),
            layers,
            marks: Vec::new(),
        }
    }

    /// For each link, what the pieces that are chosen or still open agree on.
    fn links_of(&self, pieces: &DefinedPlaces, chosen: &[Datum]) -> Vec<Datum> {
        let grid = self.board.grid;
        let is_left = |&piece: &usize| chosen[piece] != Datum::Flag(false);
        let left_at = |cell| pieces.holding(cell).iter().copied().filter(is_left).collect();
        let left: Vec<Vec<usize>> = grid.places(PlaceKind::Cell).map(left_at).collect();

        let value = |link: Place| {
            let at = |end: Place| grid.index(end).map_or(&[][..], |cell| &left[cell]);
            let [one, other] = link.ends().map_or([&[][..]; 2], |ends| ends.map(at));
            let may_join = one.iter().any(|piece| other.binary_search(piece).is_ok());
            let may_part = one != other;
            if may_join && may_part { Datum::None } else { Datum::Flag(may_join) }
        };
        self.board.grid.places(PlaceKind::Link).map(value).collect()
    }
}

/// The pieces that cannot be chosen if a link `joins` its cells, or else if it is a wall.
fn ruled_out(pieces: &DefinedPlaces, link: Place, joins: bool) -> impl Iterator<Item = usize> {
    let [one, other] = link.ends().map_or([&[][..]; 2], |ends| ends.map(|end| pieces.holding(end)));
    let first = one.iter().filter(move |piece| other.binary_search(piece).is_ok() != joins);
    let second = other.iter().filter(move |piece| joins && one.binary_search(piece).is_err());
    first.chain(second).copied()
}
