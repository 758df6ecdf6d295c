//! Places, their neighbours and lines of them.

use cluework_engine::geometry::{Place, PlaceKind, Step};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Arguments, Builtin, Places};
use crate::Datum;
use crate::ground::operators::step;
use crate::ground::value::{List, Value};
use crate::ground::{Evaluator, Outcome, fault};

pub(super) static ALL: &[Builtin] = &[
    Builtin::any("cells", |e, _| Ok(every(e, PlaceKind::Cell))),
    Builtin::any("links", |e, _| Ok(every(e, PlaceKind::Link))),
    Builtin::any("sides", |e, _| Ok(every(e, PlaceKind::Side))),
    Builtin::any("points", |e, _| Ok(every(e, PlaceKind::Point))),
    Builtin::any("margins", |e, _| Ok(every(e, PlaceKind::Margin))),
    Builtin::places("cells(place)", |e, of, found| meeting(e, of, PlaceKind::Cell, found)),
    Builtin::places("links(place)", |e, of, found| meeting(e, of, PlaceKind::Link, found)),
    Builtin::places("sides(place)", |e, of, found| meeting(e, of, PlaceKind::Side, found)),
    Builtin::places("points(place)", |e, of, found| meeting(e, of, PlaceKind::Point, found)),
    Builtin::any("rows", |e, _| {
        Ok(Value::list((0..e.grid.height).map(|row| line(e, Place::cell(row, 0), Step::RIGHT))))
    }),
    Builtin::any("columns", |e, _| {
        Ok(Value::list((0..e.grid.width).map(|column| line(e, Place::cell(0, column), Step::DOWN))))
    }),
    Builtin::any("diagonals", diagonals),
    Builtin::any("border", border),
    Builtin::any("directions", |_, _| Ok(Value::list(Step::DIRECTIONS))),
    Builtin::any("left", |_, _| Ok(Step::LEFT.into())),
    Builtin::any("up", |_, _| Ok(Step::UP.into())),
    Builtin::any("right", |_, _| Ok(Step::RIGHT.into())),
    Builtin::any("down", |_, _| Ok(Step::DOWN.into())),
    Builtin::known("step(down, right)", |_, a| step(a[0].number()?, a[1].number()?)),
    Builtin::known("turn(direction)", |_, a| {
        step(a[0].step()?.right.into(), -i64::from(a[0].step()?.down))
    }),
    Builtin::known("cell(row, column)", cell),
    Builtin::known("opposite(place, centre)", opposite),
    Builtin::known("link(cell, direction)", |e, a| beside(e, a, PlaceKind::Link)),
    Builtin::known("side(cell, direction)", |e, a| beside(e, a, PlaceKind::Side)),
    Builtin::places("ends(link)", |_, of, found| {
        found.extend_from_slice(&of.place()?.ends().ok_or_else(|| of.is_not("a link or a side"))?);
        Ok(())
    }),
    Builtin::places("adjacent(cell)", |e, of, found| neighbours(e, of, &ADJACENT, found)),
    Builtin::places("touching(cell)", |e, of, found| neighbours(e, of, &TOUCHING, found)),
    Builtin::known("leaps(cell, rows, columns)", leaps),
    Builtin::known("distance(cell, other)", distance),
    Builtin::known("ray(cell, direction)", |e, a| ray(e, a[0].place()?, a[1].step()?)),
    Builtin::known("inward(margin)", inward),
    Builtin::places("inner_links(cells)", |e, of, found| links_of(e, of, 2, found)),
    Builtin::places("outer_links(cells)", |e, of, found| links_of(e, of, 1, found)),
    Builtin::any("groups(layer)", groups),
    Builtin::any("runs(layer, line)", runs),
    Builtin::any("holding(lists, place)", holding),
];

const ADJACENT: [(i64, i64); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const TOUCHING: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const DIAGONAL: [(i64, i64); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

fn every(e: &Evaluator<'_>, kind: PlaceKind) -> Value {
    List { whole: Some(kind), ..List::of(e.grid.places(kind).map(Value::Place).collect()) }.into()
}

/// The places of a kind that lie half a cell away, or in the same spot as a link and its side do.
#[inline]
fn meeting(e: &Evaluator<'_>, of: &Value, kind: PlaceKind, found: &mut Places) -> Outcome<()> {
    let place = of.place()?;
    let is_edge = |kind| matches!(kind, PlaceKind::Link | PlaceKind::Side);
    let offsets: &[_] = match (is_edge(place.kind), is_edge(kind)) {
        (true, true) => &[(0, 0)],
        _ if kind == place.kind => &[(0, 0)],
        (false, false) => &DIAGONAL,
        _ => &ADJACENT,
    };
    for &(down, right) in offsets {
        if let Some(near) = e.on_board(place.near(kind, down, right)) {
            found.push(near);
        }
    }
    Ok(())
}

/// The places from `start` on, while they are on the board.
fn line(e: &Evaluator<'_>, start: Place, step: Step) -> Value {
    let (mut place, mut places) = (start, Vec::with_capacity(e.grid.height.min(32)));
    while e.grid.contains(place) {
        places.push(Value::Place(place));
        place = place.moved(step);
    }
    List::of(places).into()
}

fn ray(e: &Evaluator<'_>, from: Place, step: Step) -> Outcome<Value> {
    if (step.down, step.right) == (0, 0) {
        return Err(fault("a ray needs a direction that moves"));
    }
    let kind = if from.kind == PlaceKind::Margin { PlaceKind::Cell } else { from.kind };
    Ok(line(e, Place { kind, ..from }.moved(step), step))
}

fn inward(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let margin = a[0].place()?;
    let enters =
        |&step: &Step| e.grid.contains(Place { kind: PlaceKind::Cell, ..margin }.moved(step));
    let step =
        Step::DIRECTIONS.into_iter().find(enters).filter(|_| margin.kind == PlaceKind::Margin);
    ray(e, margin, step.ok_or_else(|| a[0].is_not("a margin"))?)
}

fn diagonals(e: &mut Evaluator<'_>, _: Arguments<'_>) -> Outcome<Value> {
    let starts = [(0, 1), (e.grid.width.saturating_sub(1), -1)];
    Ok(Value::list(
        starts.map(|(column, right)| line(e, Place::cell(0, column), Step { down: 1, right })),
    ))
}

fn border(e: &mut Evaluator<'_>, _: Arguments<'_>) -> Outcome<Value> {
    let mut at = Place::cell(0, 0);
    let mut cells = IndexSet::from([at]);
    for step in [Step::RIGHT, Step::DOWN, Step::LEFT, Step::UP] {
        while let Some(next) = e.on_board(at.moved(step)) {
            cells.insert(next);
            at = next;
        }
    }
    Ok(Value::list(cells))
}

fn cell(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let position = |value: &Value| value.number().map(|n| n.saturating_mul(2).saturating_sub(1));
    Ok(e.on_board(Place::new(PlaceKind::Cell, position(&a[0])?, position(&a[1])?)).into())
}

fn beside(e: &mut Evaluator<'_>, a: Arguments<'_>, kind: PlaceKind) -> Outcome<Value> {
    let from = a[0].place()?;
    let (down, right) = match a[1] {
        Value::Place(to) => {
            (i64::from(to.row() - from.row()), i64::from(to.column() - from.column()))
        }
        _ => (a[1].step()?.down.into(), a[1].step()?.right.into()),
    };
    Ok(e.on_board(from.near(kind, down, right)).filter(|_| down.abs() + right.abs() == 1).into())
}

/// The places so many rows down and columns to the right.
#[inline]
fn neighbours(
    e: &Evaluator<'_>,
    of: &Value,
    offsets: &[(i64, i64)],
    found: &mut Places,
) -> Outcome<()> {
    let place = of.place()?;
    for &(down, right) in offsets {
        if let Some(near) = e.on_board(place.near(place.kind, 2 * down, 2 * right)) {
            found.push(near);
        }
    }
    Ok(())
}

/// The places at a leap in every direction, in reading order.
fn leaps(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let length = |value: &Value| value.number().map(|n| n.clamp(i16::MIN.into(), i16::MAX.into()));
    let (m, n) = (length(&a[1])?, length(&a[2])?);
    let mut offsets = vec![(m, n), (m, -n), (-m, n), (-m, -n), (n, m), (n, -m), (-n, m), (-n, -m)];
    offsets.sort_unstable();
    offsets.dedup();
    let mut found = Places::new();
    neighbours(e, &a[0], &offsets, &mut found).map(|()| Value::places(&found))
}

fn distance(_: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (from, to) = (a[0].place()?, a[1].place()?);
    Ok(Value::Number(((from.row() - to.row()).abs() + (from.column() - to.column()).abs()).into()))
}

/// The links that have `inside` of their two ends among some cells.
fn links_of(e: &mut Evaluator<'_>, of: &Value, inside: u8, found: &mut Places) -> Outcome<()> {
    let (list, mut cells) = (e.members(of)?, Places::new());
    let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
    for item in list.sure()? {
        let cell = item.place()?;
        if cell.kind == PlaceKind::Cell && e.grid.contains(cell) {
            let (row, column) = (cell.row() as usize, cell.column() as usize);
            (top, left) = (top.min(row), left.min(column));
            (bottom, right) = (bottom.max(row), right.max(column));
            cells.push(cell);
        }
    }
    if cells.is_empty() {
        return Ok(());
    }
    // The box round the cells, with a border of one where the board goes on.
    let (top, left) = (top.saturating_sub(1), left.saturating_sub(1));
    let height = e.grid.height.min(bottom + 2) - top;
    let width = e.grid.width.min(right + 2) - left;
    e.out.meter.spend((height * width / 8) as u64)?;
    let held = &mut SmallVec::<[u8; 128]>::from_elem(0, height * width)[..];
    for cell in &cells {
        held[(cell.row() as usize - top) * width + cell.column() as usize - left] = 1;
    }
    for (at, row) in held.chunks(width).enumerate() {
        let below = held.get((at + 1) * width..).unwrap_or_default();
        for (others, down, right) in [(&row[1..], 0, 1), (below, 1, 0)] {
            for (column, (own, other)) in row.iter().zip(others).enumerate() {
                if own + other == inside {
                    found.push(Place::cell(top + at, left + column).near(
                        PlaceKind::Link,
                        down,
                        right,
                    ));
                }
            }
        }
    }
    Ok(())
}

fn opposite(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (place, centre) = (a[0].place()?, a[1].place()?);
    let mirrored = |own: i16, middle: i16| middle.checked_add(middle.checked_sub(own)?);
    let (y, x) = (mirrored(place.y, centre.y), mirrored(place.x, centre.x));
    let image = y.zip(x).map(|(y, x)| Place { y, x, ..place });
    Ok(image.filter(|&image| e.grid.contains(image)).into())
}

/// In the order of their labels, with shorter words first so that 2 comes before 10.
fn groups(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let field = a[0].field()?;
    e.out.meter.spend(field.values.len() as u64)?;
    let mut groups: IndexMap<Datum, Vec<Value>, FxBuildHasher> = IndexMap::default();
    for (place, value) in e.grid.places(field.kind).zip(&field.values) {
        if let Some(label) = Some(value.datum()?).filter(Datum::is_yes) {
            groups.entry(label).or_default().push(place.into());
        }
    }
    let width = |label: &Datum| if let Datum::Word(word) = label { word.len() } else { 0 };
    groups.sort_unstable_by(|a, _, b, _| (width(a), a).cmp(&(width(b), b)));
    Ok(Value::list(
        groups.into_iter().map(|(label, places)| List { label: Some(label), ..List::of(places) }),
    ))
}

fn runs(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let field = a[0].field()?;
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for place in e.items(&a[1])?.places()? {
        let is_yes = match field.get(e.grid, place) {
            Some(&Value::Flag(flag)) => flag,
            _ => field.at(e.grid, place)?.datum()?.is_yes(),
        };
        if is_yes {
            run.push(place);
        } else if !run.is_empty() {
            runs.push(Value::list(run.drain(..)));
        }
    }
    runs.extend((!run.is_empty()).then(|| Value::list(run)));
    Ok(List::of(runs).into())
}

fn holding(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let lists = e.items(&a[0])?;
    let positions = if let Value::None = a[1] { &[] } else { lists.holding(a[1].place()?) };
    let guard =
        |at: usize| lists.guards.get(at).copied().unwrap_or(crate::ground::term::Term::TRUE);
    Ok(List::guarded(positions.iter().map(|&at| (guard(at), lists.items[at].clone()))).into())
}
