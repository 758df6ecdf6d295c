//! The shape of a piece, whose cells may depend on the answer.

use std::collections::BTreeMap;

use cluework_engine::geometry::{Place, Wrap};

use super::tallies::Tally;
use super::{Arguments, shapes};
use crate::term::{Term, Terms};
use crate::value::Value;
use crate::{Evaluator, Outcome};

/// For each row or each column that a piece could take in, the condition that it does.
fn lines_taken(
    terms: &mut Terms,
    cells: &[(Term, Place)],
    line_of: fn(Place) -> i32,
) -> BTreeMap<i32, Term> {
    let mut guards = BTreeMap::<i32, Vec<Term>>::new();
    for &(guard, cell) in cells {
        guards.entry(line_of(cell)).or_default().push(guard);
    }
    guards.into_iter().map(|(line, guards)| (line, terms.or(guards))).collect()
}

/// The condition that a piece is a rectangle, with the numbers of its rows and of its columns.
fn rectangle(evaluator: &mut Evaluator<'_>, piece: &Value) -> Outcome<(Term, [Term; 2])> {
    let cells = evaluator.cells_of(piece)?;
    let terms = &mut evaluator.lowering.terms;
    let rows = lines_taken(terms, &cells, Place::row);
    let columns = lines_taken(terms, &cells, Place::column);
    evaluator.lowering.meter.spend((rows.len() * columns.len()) as u64)?;

    // Its rows are one unbroken run, so are its columns, and it has every cell where those meet.
    let mut conditions = Vec::new();
    for lines in [&rows, &columns] {
        let before = |line: i32| lines.get(&(line - 1)).copied().unwrap_or(Term::FALSE);
        let starts: Vec<Term> =
            lines.iter().map(|(&line, &taken)| terms.both(taken, !before(line))).collect();
        let runs = terms.count(starts);
        conditions.push(terms.within(runs, 1, 1));
    }
    for (&row, &has_row) in &rows {
        for (&column, &has_column) in &columns {
            let at =
                cells.binary_search_by_key(&(row, column), |(_, cell)| (cell.row(), cell.column()));
            conditions.push(terms.or([
                !has_row,
                !has_column,
                at.map_or(Term::FALSE, |at| cells[at].0),
            ]));
        }
    }
    Ok((terms.and(conditions), [rows, columns].map(|lines| terms.count(lines.into_values()))))
}

pub(super) fn is_rectangle(
    evaluator: &mut Evaluator<'_>,
    arguments: Arguments<'_>,
) -> Outcome<Value> {
    let holds =
        evaluator.where_cases(&arguments[0], |evaluator, piece| Ok(rectangle(evaluator, piece)?.0));
    holds.map(Value::condition)
}

pub(super) fn is_square(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let holds = evaluator.where_cases(&arguments[0], |evaluator, piece| {
        let (is_rectangle, [height, width]) = rectangle(evaluator, piece)?;
        let is_even = evaluator.lowering.terms.equal(height, width);
        Ok(evaluator.lowering.terms.both(is_rectangle, is_even))
    });
    holds.map(Value::condition)
}

/// Whether a piece is a placement of one of some shapes.
pub(super) fn has_shape(evaluator: &mut Evaluator<'_>, arguments: Arguments<'_>) -> Outcome<Value> {
    let holds = evaluator.where_cases(&arguments[0], |evaluator, piece| {
        if let Value::List(cells) = piece
            && cells.guards.is_empty()
            && evaluator.grid.wrap == Wrap::default()
        {
            let is_empty = cells.items.is_empty();
            return Ok((!is_empty && evaluator.shapes.is_one_of(cells, &arguments[1])?).into());
        }

        // Only the placements that cover a cell which is sure to be in the piece need trying.
        let (anchor, size) = match piece {
            Value::Group(group) => (Some(group.place), Tally::Count.of(evaluator, piece)?),
            _ => {
                let cells = evaluator.cells_of(piece)?;
                let sure = cells.iter().find(|cell| cell.0 == Term::TRUE).map(|cell| cell.1);
                let size = evaluator.lowering.terms.count(cells.iter().map(|cell| cell.0));
                (sure, evaluator.amount(size)?)
            }
        };
        let placements = match anchor {
            Some(cell) => shapes::covering(evaluator, &[arguments[1].clone(), cell.into()])?,
            None => shapes::placements(evaluator, &arguments[1..])?,
        };

        let mut ways = Vec::new();
        for placement in evaluator.items(&placements)?.sure()? {
            let cells = evaluator.items(placement)?.places()?;
            let mut conditions = vec![evaluator.equal(&size, &Value::Number(cells.len() as i64))?];
            for cell in cells {
                conditions.push(evaluator.has_cell(piece, cell)?);
            }
            ways.push(evaluator.lowering.terms.and(conditions));
        }
        Ok(evaluator.lowering.terms.or(ways))
    });
    holds.map(Value::condition)
}
