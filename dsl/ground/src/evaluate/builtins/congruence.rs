//! Whether two pieces have one shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use cluework_engine::constraints::{Congruent, Constraint};
use cluework_engine::geometry::Tiling;
use cluework_engine::model::{Assignment, Var};
use cluework_language::Span;
use rustc_hash::FxHashMap;

use super::Arguments;
use crate::term::{Opaque, Term};
use crate::value::{Tag, Value};
use crate::{Evaluator, Outcome};

type Position = [i32; 2];

/// Whether one piece can be turned, mirrored and moved onto another.
pub(super) fn congruent(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
    span: Span,
) -> Outcome<Value> {
    if let Some(first) = classes(evaluator, &arguments[0])?
        && let Some(second) = classes(evaluator, &arguments[1])?
    {
        let terms = &mut evaluator.lowering.terms;
        let both = |&(class, own): &(usize, Term)| {
            let at = second.binary_search_by_key(&class, |other| other.0).ok()?;
            Some(terms.both(own, second[at].1))
        };
        let ways: Vec<Term> = first.iter().filter_map(both).collect();
        return Ok(Value::condition(terms.or(ways)));
    }

    let tiling = evaluator.grid.tiling;
    let mut shapes = [Vec::new(), Vec::new()];
    for (shape, piece) in shapes.iter_mut().zip(arguments) {
        for (guard, cell) in evaluator.cells_of(piece)? {
            shape.push((tiling.position(cell), evaluator.lowering.lit(guard)?));
        }
    }

    let constraint = Congruent { shapes, turns: tiling.symmetries(), wanted: true };
    if constraint.vars().iter().all(|&var| var == Var::ONE) {
        return Ok(Value::Flag(constraint.holds(&Assignment(vec![1]))));
    }
    let opposite: Arc<dyn Constraint> = Arc::new(Congruent { wanted: false, ..constraint.clone() });
    let opaque = Opaque { constraint: Arc::new(constraint), opposite: Some(opposite), span };
    Ok(Value::Condition(evaluator.lowering.terms.opaque(opaque)))
}

/// For each class of congruent shapes, the condition that a choice among known pieces falls in it.
/// `None` for any other value.
fn classes(evaluator: &mut Evaluator<'_>, choice: &Value) -> Outcome<Option<Vec<(usize, Term)>>> {
    let Value::Cases(cases) = choice else { return Ok(None) };
    evaluator.lowering.meter.spend(cases.len() as u64)?;
    let mut members = BTreeMap::<usize, Vec<Term>>::new();
    for (when, piece) in cases.iter() {
        let Some(class) = class_of(evaluator, piece)? else { return Ok(None) };
        members.entry(class).or_default().push(*when);
    }
    let terms = &mut evaluator.lowering.terms;
    Ok(Some(members.into_iter().map(|(class, ways)| (class, terms.or(ways))).collect()))
}

/// The classes of congruent shapes that the listed pieces of divisions fall in.
#[derive(Default)]
pub(crate) struct ShapeClasses {
    /// By the layer of a piece, and its position there.
    of_piece: FxHashMap<(u32, u32), usize>,
    /// By each way that a shape can lie, moved so that its first position is the origin.
    of_form: FxHashMap<Vec<Position>, usize>,
}

fn class_of(evaluator: &mut Evaluator<'_>, piece: &Value) -> Outcome<Option<usize>> {
    let Value::List(cells) = piece else { return Ok(None) };
    let (Tag::Piece { layer, index }, []) = (cells.tag, &cells.guards[..]) else { return Ok(None) };
    let ShapeClasses { of_piece, of_form } = &mut evaluator.shape_classes;
    if let Some(&class) = of_piece.get(&(layer, index)) {
        return Ok(Some(class));
    }

    let tiling = evaluator.grid.tiling;
    let cells = cells.places()?;
    let form = |turn| {
        let turned = cells.iter().map(|&cell| Tiling::apply(turn, tiling.position(cell)));
        let mut form: Vec<Position> = turned.collect();
        form.sort_unstable();
        let [top, left] = form[0];
        form.iter_mut().for_each(|[down, right]| [*down, *right] = [*down - top, *right - left]);
        form
    };
    let class = of_form.get(&form([[1, 0], [0, 1]])).copied().unwrap_or_else(|| {
        let class = of_form.len();
        of_form.extend(tiling.symmetries().into_iter().map(|turn| (form(turn), class)));
        class
    });
    of_piece.insert((layer, index), class);
    Ok(Some(class))
}
