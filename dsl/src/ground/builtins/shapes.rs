//! Shapes and the ways to lay them on the board. A shape is a list of steps from its top left.

use cluework_engine::geometry::{Grid, Place, PlaceKind, Step};
use indexmap::IndexSet;

use super::{Arguments, Builtin, length};
use crate::ground::value::{Field, Value};
use crate::ground::{Evaluator, Outcome, fault};

pub(super) static ALL: &[Builtin] = &[
    Builtin::any("shape(row, …)", drawn),
    Builtin::known("rectangle(height, width)", |e, a| Ok(Value::list(rectangle(e, a)?))),
    Builtin::known("turns(shape)", turns),
    Builtin::known("placements(shapes)", |e, a| everywhere(e, &shapes(&a[0])?)),
    Builtin::known("placements(shapes, cells)", within),
    Builtin::known("covering(shapes, cell)", covering),
    Builtin::known("covering(shapes, cell, others)", covering),
    Builtin::known("windows(height, width)", |e, a| everywhere(e, &[rectangle(e, a)?])),
    Builtin::known("blocks(height, width)", blocks),
    Builtin::known("straights(length)", straights),
    Builtin::known("straights(length, diagonal_too)", straights),
];

type Shape = Vec<Step>;

/// No shape is longer than a board can be, so differences of its steps fit a step.
fn offset(down: i64, right: i64) -> Outcome<Step> {
    if down.unsigned_abs().max(right.unsigned_abs()) > Grid::MAX_SIDE as u64 {
        return Err(fault("this shape is larger than any board"));
    }
    Ok(Step { down: down as i16, right: right as i16 })
}

/// Moved to the top left, in reading order.
fn normal(mut shape: Shape) -> Shape {
    let top = shape.iter().map(|step| step.down).min().unwrap_or(0);
    let left = shape.iter().map(|step| step.right).min().unwrap_or(0);
    shape
        .iter_mut()
        .for_each(|step| *step = Step { down: step.down - top, right: step.right - left });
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
    let mut shape = Vec::with_capacity(list.items.len());
    for item in &list.items {
        shape.push(match item {
            Value::Place(place) => offset(place.row().into(), place.column().into())?,
            _ => offset(item.step()?.down.into(), item.step()?.right.into())?,
        });
    }
    Ok(vec![normal(shape)])
}

fn drawn(_: &mut Evaluator<'_>, rows: Arguments<'_>) -> Outcome<Value> {
    let (mut shape, mut texts) = (Vec::new(), Vec::new());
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
    Ok(Value::list(normal(shape)))
}

fn rectangle(e: &Evaluator<'_>, a: Arguments<'_>) -> Outcome<Shape> {
    let size = offset(length(&a[0], 1)? as i64, length(&a[1], 1)? as i64)?;
    e.out.meter.list(size.down as usize * size.right as usize)?;
    Ok((0..size.down)
        .flat_map(|down| (0..size.right).map(move |right| Step { down, right }))
        .collect())
}

fn turns(_: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let mut forms = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
    for mut shape in shapes(&a[0])? {
        for form in 0..8 {
            forms.insert(normal(shape.clone()));
            let mirror = if form == 3 { 1 } else { -1 };
            shape
                .iter_mut()
                .for_each(|step| *step = Step { down: step.right, right: mirror * step.down });
        }
    }
    Ok(Value::list(forms.into_iter().map(Value::list)))
}

/// Each shape with one of its `anchors` on one of `cells`, where `fits` allows all its cells.
fn lay(
    e: &Evaluator<'_>,
    shapes: &[Shape],
    anchors: usize,
    cells: &[Place],
    fits: impl Fn(Place) -> bool,
) -> Outcome<Value> {
    let (mut found, mut size) = (Vec::new(), 0);
    for shape in shapes {
        for anchor in shape.iter().take(anchors) {
            e.out.meter.spend((shape.len() * cells.len()) as u64)?;
            for cell in cells {
                let corner = cell.moved(Step { down: -anchor.down, right: -anchor.right });
                let laid = shape.iter().map(|&step| corner.moved(step));
                // The two ends are the likeliest to miss.
                if laid.clone().next_back().is_some_and(&fits) && laid.clone().all(&fits) {
                    size += shape.len();
                    e.out.meter.allow_list(size)?;
                    found.push(Value::list(laid));
                }
            }
        }
    }
    Ok(Value::list(found))
}

fn everywhere(e: &Evaluator<'_>, shapes: &[Shape]) -> Outcome<Value> {
    lay(e, shapes, 1, &e.grid.places(PlaceKind::Cell).collect::<Vec<_>>(), |cell| {
        e.grid.contains(cell)
    })
}

fn within(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let mut cells = e.members(&a[1])?.places()?;
    cells.sort_unstable();
    cells.dedup();
    lay(e, &shapes(&a[0])?, 1, &cells, |cell| cells.binary_search(&cell).is_ok())
}

/// The cells that a shape may lie on.
enum Allowed<'v> {
    /// Those where a known layer of flags holds.
    Flagged(&'v Field),
    Sorted(Vec<Place>),
}

impl<'v> Allowed<'v> {
    fn of(e: &mut Evaluator<'_>, cells: &'v Value) -> Outcome<Self> {
        let is_known = |value: &Value| matches!(value, Value::Flag(_));
        if let Value::Field(field) = cells
            && field.values.iter().all(is_known)
        {
            return Ok(Self::Flagged(field));
        }
        let mut cells = e.members(cells)?.places()?;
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

fn covering(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (shapes, own) = (shapes(&a[0])?, a[1].place()?);
    let Some(others) = a.get(2) else {
        return lay(e, &shapes, usize::MAX, &[own], |cell| e.grid.contains(cell));
    };
    let allowed = Allowed::of(e, others)?;
    lay(e, &shapes, usize::MAX, &[own], |cell| allowed.has(e.grid, cell) || cell == own)
}

fn blocks(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (Grid { height, width }, rows, columns) = (e.grid, length(&a[0], 1)?, length(&a[1], 1)?);
    if height % rows != 0 || width % columns != 0 {
        return Err(fault(format!(
            "blocks of {rows} by {columns} do not tile a board of {height} by {width}"
        )));
    }
    let corners = (0..height)
        .step_by(rows)
        .flat_map(|row| (0..width).step_by(columns).map(move |column| Place::cell(row, column)));
    lay(e, &[rectangle(e, a)?], 1, &corners.collect::<Vec<_>>(), |_| true)
}

fn straights(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let cells = length(&a[0], 1)?.min(e.grid.height.max(e.grid.width) + 1) as i64;
    let ways = if matches!(a.get(1), Some(Value::Flag(true))) { 4 } else { 2 };
    let lines =
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if cells == 1 { 1 } else { ways });
    let lines =
        lines.map(|(down, right)| (0..cells).map(|at| offset(at * down, at * right)).collect());
    everywhere(e, &lines.collect::<Outcome<Vec<Shape>>>()?)
}
