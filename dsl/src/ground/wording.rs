//! Values in words, for the `{…}` of a rule's wording.

use cluework_engine::geometry::{Grid, Place, PlaceKind};
use cluework_engine::model::Unit;

use super::value::{List, Value};
use super::{Evaluator, Outcome};
use crate::Rules;
use crate::datum::listed;
use crate::limits::Limit;
use crate::rules::Layer;
use crate::syntax::{Expr, ExprKind, ValuesSpec};

/// The most items of a list that are spelled out.
const MAX_LISTED: usize = 12;

impl Rules {
    /// "row 3", "region B" or "the cage at r1c1".
    pub(crate) fn unit_name(&self, unit: Unit, places: &List) -> String {
        let kind = self.units[unit.kind].name.text.replace('_', " ");
        match (&places.label, places.items.first()) {
            (Some(label), _) => format!("{kind} {label}"),
            (_, Some(Value::Place(first))) if places.clue.is_some() => {
                format!("the {kind} at {first}")
            }
            _ => format!("{kind} {}", unit.index + 1),
        }
    }

    fn is_symbol(&self, word: &str) -> bool {
        self.layers.iter().flat_map(Layer::domains).any(|domain| match &domain.values {
            ValuesSpec::Symbols(symbols) => symbols.iter().any(|(name, _)| name.text == word),
            _ => false,
        })
    }

    fn words(&self, value: &Value, grid: Grid) -> String {
        if let Value::Word(word) = value
            && word.contains('_')
            && self.is_symbol(word)
        {
            return word.replace('_', " ");
        }
        let Value::List(list) = value else {
            return value.known().map_or_else(|| "?".to_owned(), |datum| datum.to_string());
        };
        let places = list.places().unwrap_or_default();
        match (list.unit, list.clue.as_deref(), &places[..]) {
            (Some(unit), ..) => self.unit_name(unit, list),
            (_, Some((layer, _)), [first, ..]) => {
                let plural = self.layers[*layer].name().replace('_', " ");
                format!("the {} at {first}", plural.strip_suffix('s').unwrap_or(&plural))
            }
            (_, _, [first, _, .., last]) if is_straight(&places) => {
                match (first.kind, first.row() == last.row()) {
                    (PlaceKind::Cell, true) if places.len() == grid.width => {
                        format!("row {}", first.row() + 1)
                    }
                    (PlaceKind::Cell, false) if places.len() == grid.height => {
                        format!("column {}", first.column() + 1)
                    }
                    _ => format!("{first} to {last}"),
                }
            }
            _ => {
                let more = list
                    .items
                    .len()
                    .checked_sub(MAX_LISTED + 1)
                    .map(|more| format!("{} more", more + 1));
                listed(
                    list.items
                        .iter()
                        .take(MAX_LISTED)
                        .map(|item| self.words(item, grid))
                        .chain(more),
                    "and",
                )
            }
        }
    }
}

fn is_straight(places: &[Place]) -> bool {
    let step = |pair: &[Place]| {
        (i32::from(pair[1].y) - i32::from(pair[0].y), i32::from(pair[1].x) - i32::from(pair[0].x))
    };
    let (down, right) = step(places);
    down.abs() + right.abs() == 2 && places.windows(2).all(|pair| step(pair) == (down, right))
}

impl Evaluator<'_> {
    /// A string with its `{…}` filled in, or any other expression in words.
    pub(crate) fn text(&mut self, expr: &Expr) -> Outcome<String> {
        let pieces = if let ExprKind::Text(pieces) = &expr.kind {
            pieces
        } else {
            std::slice::from_ref(expr)
        };
        let mut text = String::new();
        for piece in pieces {
            text += &self.rules.words(&self.eval(piece)?, self.grid);
            self.rules
                .limits
                .allow(Limit::HookMemory, text.len() as u64)
                .map_err(crate::Error::Rules)?;
        }
        self.out.meter.spend(text.len() as u64)?;
        Ok(text)
    }
}
