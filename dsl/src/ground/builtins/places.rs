//! Places, their neighbours and lines of them.

use cluework_engine::geometry::{Place, PlaceKind, Step};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Arguments, Builtin};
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
    Builtin::known("cells(place)", |e, a| meeting(e, a, PlaceKind::Cell)),
    Builtin::known("links(place)", |e, a| meeting(e, a, PlaceKind::Link)),
    Builtin::known("sides(place)", |e, a| meeting(e, a, PlaceKind::Side)),
    Builtin::known("points(place)", |e, a| meeting(e, a, PlaceKind::Point)),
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
    Builtin::known("ends(link)", |_, a| {
        a[0].place()?.ends().map(Value::list).ok_or_else(|| a[0].is_not("a link or a side"))
    }),
    Builtin::known("adjacent(cell)", |e, a| neighbours(e, &a[0], &ADJACENT)),
    Builtin::known("touching(cell)", |e, a| neighbours(e, &a[0], &TOUCHING)),
    Builtin::known("leaps(cell, rows, columns)", leaps),
    Builtin::known("distance(cell, other)", distance),
    Builtin::known("ray(cell, direction)", |e, a| ray(e, a[0].place()?, a[1].step()?)),
    Builtin::known("inward(margin)", inward),
    Builtin::any("inner_links(cells)", |e, a| links_of(e, a, 2)),
    Builtin::any("outer_links(cells)", |e, a| links_of(e, a, 1)),
    Builtin::any("groups(layer)", groups),
    Builtin::any("runs(layer, line)", runs),
    Builtin::any("holding(lists, place)", holding),
];

const ADJACENT: [(i64, i64); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const TOUCHING: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

fn every(e: &Evaluator<'_>, kind: PlaceKind) -> Value {
    List { whole: Some(kind), ..List::of(e.grid.places(kind).map(Value::Place).collect()) }.into()
}

/// The places of a kind that lie half a cell away, or in the same spot as a link and its side do.
fn meeting(e: &mut Evaluator<'_>, a: Arguments<'_>, kind: PlaceKind) -> Outcome<Value> {
    let place = a[0].place()?;
    let is_edge = |kind| matches!(kind, PlaceKind::Link | PlaceKind::Side);
    let reach = if kind == place.kind || (is_edge(kind) && is_edge(place.kind)) { 0 } else { 1 };
    let mut found = Vec::with_capacity(4);
    for down in -reach..reach + 1 {
        for right in -reach..reach + 1 {
            if let Some(near) = e.on_board(place.near(kind, down, right)) {
                found.push(Value::Place(near));
            }
        }
    }
    Ok(List::of(found).into())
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
fn neighbours(e: &Evaluator<'_>, of: &Value, offsets: &[(i64, i64)]) -> Outcome<Value> {
    let (place, mut found) = (of.place()?, Vec::with_capacity(offsets.len()));
    for &(down, right) in offsets {
        if let Some(near) = e.on_board(place.near(place.kind, 2 * down, 2 * right)) {
            found.push(Value::Place(near));
        }
    }
    Ok(List::of(found).into())
}

/// The places at a leap in every direction, in reading order.
fn leaps(e: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let length = |value: &Value| value.number().map(|n| n.clamp(i16::MIN.into(), i16::MAX.into()));
    let (m, n) = (length(&a[1])?, length(&a[2])?);
    let mut offsets = vec![(m, n), (m, -n), (-m, n), (-m, -n), (n, m), (n, -m), (-n, m), (-n, -m)];
    offsets.sort_unstable();
    offsets.dedup();
    neighbours(e, &a[0], &offsets)
}

fn distance(_: &mut Evaluator<'_>, a: Arguments<'_>) -> Outcome<Value> {
    let (from, to) = (a[0].place()?, a[1].place()?);
    Ok(Value::Number(((from.row() - to.row()).abs() + (from.column() - to.column()).abs()).into()))
}

/// The links that have `inside` of their two ends among some cells.
fn links_of(e: &mut Evaluator<'_>, a: Arguments<'_>, inside: usize) -> Outcome<Value> {
    let mut cells = e.members(&a[0])?.places()?;
    cells.retain(|cell| cell.kind == PlaceKind::Cell);
    cells.sort_unstable();
    cells.dedup();
    // A link that two of the cells have is listed twice.
    let mut around = Vec::with_capacity(4 * cells.len());
    for cell in cells {
        for (down, right) in ADJACENT {
            around.extend(e.on_board(cell.near(PlaceKind::Link, down, right)));
        }
    }
    around.sort_unstable_by_key(|link| i32::from(link.y) << 16 | i32::from(link.x));
    let mut links = Vec::with_capacity(around.len());
    links.extend(
        around
            .chunk_by(|a, b| a == b)
            .filter(|ends| ends.len() == inside)
            .map(|ends| Value::Place(ends[0])),
    );
    Ok(List::of(links).into())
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
