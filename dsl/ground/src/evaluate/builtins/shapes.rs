//! Shapes and the ways to lay them on the board. A shape is a list of steps from its top left.

use std::rc::Rc;
use std::sync::Arc;

use cluework_engine::geometry::{Grid, Offset, Place, PlaceKind, Tiling};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Arguments, length};
use crate::value::{Field, List, Value};
use crate::{Evaluator, Outcome, fault};

type Shape = SmallVec<[Offset; 8]>;

/// One step of a shape. It must fit a board, so that the difference of two steps cannot overflow.
fn offset(down: i64, right: i64) -> Outcome<Offset> {
    if down.unsigned_abs().max(right.unsigned_abs()) > Grid::MAX_SIDE as u64 {
        return Err(fault("this shape is larger than any board"));
    }
    Ok(Offset { down: down as i16, right: right as i16 })
}

/// A shape moved to the top left, with its steps in reading order.
fn normalised(mut shape: Shape) -> Shape {
    let top = shape.iter().map(|step| step.down).min().unwrap_or(0);
    let left = shape.iter().map(|step| step.right).min().unwrap_or(0);
    shape
        .iter_mut()
        .for_each(|step| *step = Offset { down: step.down - top, right: step.right - left });
    shape.sort_unstable();
    shape.dedup();
    shape
}

/// One shape or a list of them. Cells stand for the shape that they make.
fn shapes(value: &Value) -> Outcome<Vec<Shape>> {
    let Value::List(list) = value else { return Err(value.is_not("a shape")) };
    if list.sure()?.iter().all(|item| matches!(item, Value::List(_))) {
        let mut all = Vec::with_capacity(list.items.len());
        for item in &list.items {
            all.append(&mut shapes(item)?);
        }
        return Ok(all);
    }
    Ok(vec![shape(list)?])
}

/// The shape that some cells or steps make.
fn shape(list: &List) -> Outcome<Shape> {
    let mut shape = Shape::with_capacity(list.items.len());
    for item in &list.items {
        shape.push(match item {
            Value::Place(place) => offset(place.row().into(), place.column().into())?,
            _ => offset(item.step()?.down.into(), item.step()?.right.into())?,
        });
    }
    Ok(normalised(shape))
}

/// The lists that have lately been read as shapes, by their addresses, which they keep alive.
#[derive(Default)]
pub(crate) struct ParsedShapes(FxHashMap<usize, (Value, Rc<[Shape]>)>);

impl ParsedShapes {
    const MOST: usize = 256;

    fn of(&mut self, value: &Value) -> Outcome<Rc<[Shape]>> {
        let Value::List(list) = value else { return Err(value.is_not("a shape")) };
        let address = Arc::as_ptr(list).addr();
        if let Some((_, known)) = self.0.get(&address) {
            return Ok(known.clone());
        }
        if self.0.len() == Self::MOST {
            self.0.clear();
        }
        let parsed: Rc<[Shape]> = shapes(value)?.into();
        self.0.insert(address, (value.clone(), parsed.clone()));
        Ok(parsed)
    }

    /// Whether some cells make one of some shapes.
    pub(super) fn is_one_of(&mut self, cells: &List, options: &Value) -> Outcome<bool> {
        let options = self.of(options)?;
        if cells.extent.0 > 1 {
            return Ok(shapes(&cells.clone().into())?.iter().all(|shape| options.contains(shape)));
        }
        Ok(options.contains(&shape(cells)?))
    }
}

/// A shape from rows of text, in which any mark but `.`, `-` and a space is a cell.
pub(super) fn drawn(_: &mut Evaluator<'_>, rows: Arguments<'_>) -> Outcome<Value> {
    let mut shape = Shape::new();
    let mut texts = Vec::new();
    for row in rows {
        let Value::Word(text) = row else { return Err(row.is_not("a row such as \"xx.\"")) };
        texts.extend(text.split('/'));
    }
    for (down, text) in (0..).zip(texts) {
        for (right, _) in
            (0..).zip(text.chars()).filter(|(_, mark)| !matches!(mark, '.' | '-' | ' '))
        {
            shape.push(offset(down, right)?);
        }
    }
    Ok(Value::list(normalised(shape)))
}

pub(super) fn rectangle(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    Ok(Value::list(rectangle_shape(evaluator, arguments)?))
}

fn rectangle_shape(evaluator: &Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Shape> {
    let size = offset(length(&arguments[0], 1)? as i64, length(&arguments[1], 1)? as i64)?;
    evaluator.lowering.meter.list(size.down as usize * size.right as usize)?;
    Ok((0..size.down)
        .flat_map(|down| (0..size.right).map(move |right| Offset { down, right }))
        .collect())
}

/// The different rotations and reflections of some shapes.
pub(super) fn turns(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let mut forms = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
    for shape in shapes(&arguments[0])? {
        for symmetry in evaluator.program.tiling().symmetries() {
            let turned = |step: &Offset| {
                let [down, right] = Tiling::apply(symmetry, [step.down.into(), step.right.into()]);
                offset(down.into(), right.into())
            };
            forms.insert(normalised(shape.iter().map(turned).collect::<Outcome<_>>()?));
        }
    }
    Ok(Value::list(forms.into_iter().map(Value::list)))
}

/// Each placement of a shape that has one of its first `anchors` steps on one of `cells`, and
/// whose cells all satisfy `fits`.
fn place_shapes(
    evaluator: &Evaluator<'_>,
    shapes: &[Shape],
    anchors: usize,
    cells: &[Place],
    fits: impl Fn(Place) -> bool,
) -> Outcome<Value> {
    let mut found = Vec::new();
    let mut size = 0;
    let grid = evaluator.grid;
    let is_plain = grid.is_plain();
    // Round a seam, a shape must not lie on itself.
    let is_small = |shape: &&Shape| {
        is_plain
            || shape.iter().all(|step| {
                (step.down as usize) < grid.height && (step.right as usize) < grid.width
            })
    };
    for shape in shapes.iter().filter(is_small) {
        for anchor in shape.iter().take(anchors) {
            evaluator.lowering.meter.spend((shape.len() * cells.len()) as u64)?;
            for cell in cells {
                let corner = cell.moved(Offset { down: -anchor.down, right: -anchor.right });
                let laid = shape.iter().map(|&step| corner.moved(step));
                let laid = laid.map(|cell| if is_plain { cell } else { grid.wrapped(cell) });
                // The first and the last cell are the likeliest to miss, so they are tried first.
                if laid.clone().next_back().is_some_and(&fits) && laid.clone().all(&fits) {
                    size += shape.len();
                    evaluator.lowering.meter.allow_list(size)?;
                    found.push(Value::list(laid));
                }
            }
        }
    }

    Ok(Value::list(found))
}

/// Every placement of some shapes on the board.
fn everywhere(evaluator: &Evaluator<'_>, shapes: &[Shape]) -> Outcome<Value> {
    place_shapes(
        evaluator,
        shapes,
        1,
        &evaluator.topology.places(PlaceKind::Cell).collect::<Vec<_>>(),
        |cell| evaluator.topology.contains(cell),
    )
}

pub(super) fn placements(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
) -> Outcome<Value> {
    everywhere(evaluator, &shapes(&arguments[0])?)
}

pub(super) fn windows(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    everywhere(evaluator, &[rectangle_shape(evaluator, arguments)?])
}

pub(super) fn placements_within(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
) -> Outcome<Value> {
    let mut cells = evaluator.members(&arguments[1])?.places()?;
    cells.sort_unstable();
    cells.dedup();
    let shapes = evaluator.shapes.of(&arguments[0])?;
    place_shapes(evaluator, &shapes, 1, &cells, |cell| cells.binary_search(&cell).is_ok())
}

/// The cells that a shape may lie on.
enum Allowed<'v> {
    /// Those where a known layer of flags holds.
    Flagged(&'v Field),
    Sorted(Vec<Place>),
}

impl<'v> Allowed<'v> {
    fn of(evaluator: &mut Evaluator<'_>, cells: &'v Value) -> Outcome<Self> {
        let is_known = |value: &Value| matches!(value, Value::Flag(_));
        if let Value::Field(field) = cells
            && field.values.iter().all(is_known)
        {
            return Ok(Self::Flagged(field));
        }
        let mut cells = evaluator.members(cells)?.places()?;
        cells.sort_unstable();
        Ok(Self::Sorted(cells))
    }

    #[inline]
    fn has(&self, grid: Grid, cell: Place) -> bool {
        match self {
            Self::Flagged(field) => matches!(field.get(grid, cell), Some(Value::Flag(true))),
            Self::Sorted(cells) => cells.binary_search(&cell).is_ok(),
        }
    }
}

/// The placements that cover a cell, and otherwise lie on the board or on the given cells.
pub(super) fn covering(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let shapes = evaluator.shapes.of(&arguments[0])?;
    let own = arguments[1].place()?;
    let Some(others) = arguments.get(2) else {
        return place_shapes(evaluator, &shapes, usize::MAX, &[own], |cell| {
            evaluator.topology.contains(cell)
        });
    };
    let allowed = Allowed::of(evaluator, others)?;
    place_shapes(evaluator, &shapes, usize::MAX, &[own], |cell| {
        allowed.has(evaluator.grid, cell) || cell == own
    })
}

pub(super) fn blocks(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let Grid { height, width, .. } = evaluator.grid;
    let rows = length(&arguments[0], 1)?;
    let columns = length(&arguments[1], 1)?;
    if height % rows != 0 || width % columns != 0 {
        return Err(fault(format!(
            "blocks of {rows} by {columns} do not tile a board of {height} by {width}"
        )));
    }

    let corners = (0..height)
        .step_by(rows)
        .flat_map(|row| (0..width).step_by(columns).map(move |column| Place::cell(row, column)));
    place_shapes(
        evaluator,
        &[rectangle_shape(evaluator, arguments)?],
        1,
        &corners.collect::<Vec<_>>(),
        |cell| evaluator.topology.contains(cell),
    )
}

pub(super) fn straights(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let cells =
        length(&arguments[0], 1)?.min(evaluator.grid.height.max(evaluator.grid.width) + 1) as i64;
    let ways = if matches!(arguments.get(1), Some(Value::Flag(true))) { 4 } else { 2 };
    let lines =
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if cells == 1 { 1 } else { ways });
    let lines =
        lines.map(|(down, right)| (0..cells).map(|at| offset(at * down, at * right)).collect());
    everywhere(evaluator, &lines.collect::<Outcome<Vec<Shape>>>()?)
}
