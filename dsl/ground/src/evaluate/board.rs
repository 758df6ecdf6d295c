//! The places that a board has: its cells less its holes, and those that the rules define.

use std::sync::Arc;

use cluework_engine::budget::Budget;
use cluework_engine::geometry::{PlaceKind, Topology};
use cluework_engine::model::Model;
use cluework_language::{Board, Datum, Program};
use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::defined::DefinedPlaces;
use crate::meter::Meter;
use crate::value::{Field, List, Tag, Value};
use crate::{Outcome, fault};

/// The shape of a board: its grid, less the cells that the rules leave out.
pub fn topology(program: &Program, board: &Board) -> Outcome<Topology> {
    let frame = Topology::from(board.grid);
    let Some(holes) = program.holes().filter(|_| board.grid.height > 0) else { return Ok(frame) };

    let known = vec![false; program.layers.len()];
    let mut evaluator =
        Evaluator::on(frame, program, board, known, Model::default(), &Budget::default());
    evaluator.lowering.meter = Meter::aside(&program.limits);
    let value = evaluator.eval(holes)?;
    let cells = evaluator.members(&value).and_then(|list| {
        let items = list.sure()?.iter().filter(|item| !matches!(item, Value::None));
        let cell = |item: &Value| match *item {
            Value::Place(cell) if cell.kind == PlaceKind::Cell => Ok(cell),
            _ => Err(item.is_not("each hole to be a cell")),
        };
        items.map(cell).collect::<Outcome<Vec<_>>>()
    });
    Ok(Topology::with_holes(board.grid, evaluator.at(holes.span, cells)?))
}

impl Evaluator<'_> {
    /// For each number of a kind of place, the place, or `none` if the board lacks it. `over` says
    /// which kind a defined one is.
    pub(crate) fn numbered(&mut self, kind: PlaceKind, over: usize) -> Outcome<Arc<[Value]>> {
        if kind == PlaceKind::Defined {
            return Ok(self.defined(over)?.items.items[..].into());
        }
        let places = || self.topology.numbered(kind).map(Value::from).collect();
        Ok(self.numbered[kind as usize].get_or_insert_with(places).clone())
    }

    /// A layer with the value of `value_at` for each place and its number.
    #[inline]
    pub(super) fn field(
        &mut self,
        kind: PlaceKind,
        over: usize,
        mut value_at: impl FnMut(&mut Self, usize, &Value) -> Outcome<Value>,
    ) -> Outcome<Field> {
        let places = self.numbered(kind, over)?;
        let mut values = Vec::with_capacity(places.len());
        for (index, place) in places.iter().enumerate() {
            let is_there = !matches!(place, Value::None);
            values.push(if is_there { value_at(self, index, place)? } else { Value::Flag(false) });
        }

        let mut field = Field { over, ..Field::new(kind, values) };
        if !field.is_flag && !self.topology.is_plain() {
            let gaps = field
                .values
                .iter_mut()
                .zip(&*places)
                .filter(|(_, place)| matches!(place, Value::None));
            gaps.for_each(|(value, _)| *value = Value::None);
        }
        Ok(field)
    }

    /// The places of the defined kind at this position in the rules.
    pub fn defined(&mut self, kind: usize) -> Outcome<Arc<DefinedPlaces>> {
        if let Some(places) = &self.declared.places[kind] {
            return Ok(places.clone());
        }
        let expr = &self.program.places[kind].items;
        let items = self.with_locals(&[], |this| {
            let value = this.eval(expr)?;
            let list = this.members(&value)?;
            let mut seen = FxHashSet::default();
            let mut items = Vec::new();
            for item in list.sure()? {
                let datum = item.datum()?;
                if datum.items().is_empty() {
                    return Err(fault("a place cannot be an empty list"));
                }
                if datum != Datum::None && seen.insert(datum.clone()) {
                    let tag = Tag::Place { kind: kind as u32, index: items.len() as u32 };
                    let parts = if let Value::List(list) = item {
                        List::clone(list)
                    } else {
                        List::of(vec![item.clone()])
                    };
                    items.push(List { tag, unit: None, ..parts }.into());
                }
            }
            Ok(List::of(items))
        });

        let places = Arc::new(DefinedPlaces::new(self.at(expr.span, items)?, self.grid));
        self.declared.places[kind] = Some(places.clone());
        Ok(places)
    }

    /// The defined places that a layer lies on, or the pieces that an unknown division chooses from.
    pub fn listed_places(&mut self, layer: usize) -> Outcome<Option<Arc<DefinedPlaces>>> {
        if let Some(kind) = self.program.layers[layer].defined_kind() {
            return self.defined(kind).map(Some);
        }
        self.layer(layer)?;
        Ok(self.declared.pieces[layer].clone())
    }

    /// The value of a layer over defined places at one of those, or at any list with the same parts.
    pub(super) fn at_defined(&mut self, field: &Field, place: &Value) -> Outcome<Value> {
        let index = match place {
            Value::List(list)
                if let Tag::Place { kind, index } = list.tag
                    && kind as usize == field.over =>
            {
                Some(index as usize)
            }
            _ => self.defined(field.over)?.with_parts(place)?,
        };
        Ok(index.map_or_else(|| field.absent(), |index| field.values[index].clone()))
    }
}
