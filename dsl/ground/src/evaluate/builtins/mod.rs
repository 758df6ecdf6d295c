//! The functions and constants that every rule file knows.

mod congruence;
mod lines;
mod lists;
mod outlines;
mod pieces;
mod places;
mod routes;
mod shapes;
mod tallies;
mod totals;

use cluework_engine::geometry::{Offset, PlaceKind, Places};
use cluework_language::{Builtin, Span};
pub(super) use congruence::ShapeClasses;
pub(super) use shapes::ParsedShapes;
use tallies::Tally;

use super::Evaluator;
use super::caches::Source;
use crate::Outcome;
use crate::value::Value;

/// The arguments of a call, as many as the function takes.
type Arguments<'v> = &'v [Value];

/// Lists the places that belong to a known argument.
type Lister = fn(&mut Evaluator<'_>, &Value, &mut Places) -> Outcome<()>;

enum Body {
    /// Takes its arguments as they are.
    Any(fn(&mut Evaluator<'_>, Arguments<'_>) -> Outcome<Value>),
    /// Needs known arguments, so it runs once for each value that an unknown one could have.
    Known(fn(&mut Evaluator<'_>, Arguments<'_>) -> Outcome<Value>),
    /// As `Known`, for a list that is worked out once for each size where the arguments allow.
    Geometry(fn(&mut Evaluator<'_>, Arguments<'_>) -> Outcome<Value>),
    /// As `Geometry`, for the places of one argument.
    Places(Lister),
    /// Asks of each item of one list whether it means yes.
    Tally(Tally),
    /// Makes a constraint, whose errors point at the call.
    Constraint(fn(&mut Evaluator<'_>, Arguments<'_>, Span) -> Outcome<Value>),
}

/// What each builtin does. Its signature is in `cluework-language`.
#[inline]
fn body(builtin: Builtin) -> Body {
    match builtin {
        Builtin::Cells => {
            Body::Geometry(|evaluator, _| Ok(places::every(evaluator, PlaceKind::Cell)))
        }
        Builtin::Links => {
            Body::Geometry(|evaluator, _| Ok(places::every(evaluator, PlaceKind::Link)))
        }
        Builtin::Sides => {
            Body::Geometry(|evaluator, _| Ok(places::every(evaluator, PlaceKind::Side)))
        }
        Builtin::Points => {
            Body::Geometry(|evaluator, _| Ok(places::every(evaluator, PlaceKind::Point)))
        }
        Builtin::Margins => {
            Body::Geometry(|evaluator, _| Ok(places::every(evaluator, PlaceKind::Margin)))
        }
        Builtin::CellsAt => Body::Places(places::cells_at),
        Builtin::LinksAt => Body::Places(places::links_at),
        Builtin::SidesAt => Body::Places(places::sides_at),
        Builtin::PointsAt => Body::Places(places::points_at),
        Builtin::Rows => Body::Geometry(places::rows),
        Builtin::Columns => Body::Geometry(places::columns),
        Builtin::Lines => Body::Geometry(places::lines),
        Builtin::Diagonals => Body::Geometry(places::diagonals),
        Builtin::Border => Body::Geometry(places::border),
        Builtin::Directions => Body::Any(places::directions),
        Builtin::Left => Body::Any(|_, _| Ok(Offset::LEFT.into())),
        Builtin::Up => Body::Any(|_, _| Ok(Offset::UP.into())),
        Builtin::Right => Body::Any(|_, _| Ok(Offset::RIGHT.into())),
        Builtin::Down => Body::Any(|_, _| Ok(Offset::DOWN.into())),
        Builtin::Compass => Body::Known(places::compass),
        Builtin::Step => Body::Known(places::step),
        Builtin::Turn => Body::Known(places::turn),
        Builtin::Cell => Body::Known(places::cell),
        Builtin::Opposite => Body::Known(places::opposite),
        Builtin::Link => Body::Known(places::link),
        Builtin::Side => Body::Known(places::side),
        Builtin::Ends => Body::Places(places::ends),
        Builtin::Adjacent => Body::Places(places::adjacent),
        Builtin::Touching => Body::Places(places::touching),
        Builtin::Leaps => Body::Geometry(places::leaps),
        Builtin::Distance => Body::Known(places::distance),
        Builtin::Ray => Body::Geometry(places::ray),
        Builtin::Inward => Body::Geometry(places::inward),
        Builtin::InnerLinks => Body::Places(places::inner_links),
        Builtin::OuterLinks => Body::Places(places::outer_links),
        Builtin::Groups => Body::Any(places::groups),
        Builtin::Runs => Body::Any(places::runs),
        Builtin::Holding => Body::Any(places::holding),

        Builtin::Shape => Body::Any(shapes::drawn),
        Builtin::Rectangle => Body::Geometry(shapes::rectangle),
        Builtin::Turns => Body::Known(shapes::turns),
        Builtin::Placements => Body::Known(shapes::placements),
        Builtin::PlacementsWithin => Body::Known(shapes::placements_within),
        Builtin::Covering => Body::Known(shapes::covering),
        Builtin::Windows => Body::Geometry(shapes::windows),
        Builtin::Blocks => Body::Geometry(shapes::blocks),
        Builtin::Straights => Body::Geometry(shapes::straights),

        Builtin::First => Body::Any(lists::first),
        Builtin::Last => Body::Any(lists::last),
        Builtin::Take => Body::Any(lists::take),
        Builtin::Skip => Body::Any(lists::skip),
        Builtin::Before => Body::Any(lists::before),
        Builtin::Reverse => Body::Any(lists::reverse),
        Builtin::Sorted => Body::Any(lists::sorted),
        Builtin::Values => Body::Any(lists::values),
        Builtin::Steps => Body::Any(lists::steps),
        Builtin::Pairs => Body::Any(lists::pairs),
        Builtin::Zip => Body::Any(lists::zip),
        Builtin::Numbered => Body::Any(lists::numbered),

        Builtin::Count => Body::Tally(Tally::Count),
        Builtin::All => Body::Tally(Tally::All),
        Builtin::Any => Body::Tally(Tally::Any),
        Builtin::No => Body::Tally(Tally::No),

        Builtin::Sum => Body::Any(totals::sum),
        Builtin::Product => Body::Any(totals::product),
        Builtin::Max => Body::Any(totals::max),
        Builtin::Min => Body::Any(totals::min),
        Builtin::Abs => Body::Any(totals::abs),
        Builtin::IsHidden => {
            Body::Any(|evaluator, clue| Ok(Value::Flag(evaluator.is_hidden_clue(&clue[0]))))
        }
        Builtin::Distinct => Body::Any(totals::distinct),
        Builtin::Same => Body::Any(totals::same),

        Builtin::WithOutside => Body::Any(pieces::with_outside),
        Builtin::JoinedBy => Body::Any(pieces::joined_by),
        Builtin::Group => Body::Known(pieces::group),
        Builtin::Pieces => Body::Any(pieces::pieces),
        Builtin::Walls => Body::Any(pieces::walls),
        Builtin::Neighbours => Body::Any(pieces::neighbours),
        Builtin::IsWhole => Body::Constraint(pieces::is_whole),
        Builtin::WallsPart => Body::Constraint(pieces::walls_part),
        Builtin::CoversOnce => Body::Any(pieces::covers_once),
        Builtin::IsRectangle => Body::Any(outlines::is_rectangle),
        Builtin::IsSquare => Body::Any(outlines::is_square),
        Builtin::HasShape => Body::Any(outlines::has_shape),
        Builtin::Congruent => Body::Constraint(congruence::congruent),

        Builtin::Goes => Body::Known(routes::goes),
        Builtin::Next => Body::Known(routes::next),
        Builtin::Previous => Body::Known(routes::previous),
        Builtin::Position => Body::Known(routes::position),
        Builtin::Precedes => Body::Known(routes::precedes),
        Builtin::Straight => Body::Known(routes::straight),
        Builtin::TurnsAt => Body::Known(routes::turns_at),
        Builtin::Carried => Body::Any(routes::carried),
        Builtin::Moved => Body::Any(routes::moved),
        Builtin::Destination => Body::Known(routes::destination),
        Builtin::Listing => Body::Any(routes::listing),
        Builtin::Passes => Body::Any(routes::passes),
        Builtin::HangsTogether => Body::Constraint(routes::hangs_together),
        Builtin::JoinsEquals => Body::Any(routes::joins_equals),

        Builtin::HasRuns => Body::Constraint(lines::has_runs),
        Builtin::Machine => Body::Constraint(lines::machine),
    }
}

/// What a builtin asks of each item of a list, if it is `count`, `all`, `any` or `no`.
#[inline]
pub(super) fn tally(builtin: Builtin) -> Option<Tally> {
    if let Body::Tally(tally) = body(builtin) { Some(tally) } else { None }
}

impl Evaluator<'_> {
    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        arguments: Arguments<'_>,
        span: Span,
    ) -> Outcome<Value> {
        let is_unknown = |value: &Value| {
            matches!(value, Value::Cases(_) | Value::Amount(_) | Value::Condition(_))
        };
        match body(builtin) {
            Body::Known(_) | Body::Geometry(_) | Body::Places(_)
                if let Some(at) = arguments.iter().position(is_unknown) =>
            {
                let mut settled = arguments.to_vec();
                self.for_each_case(&arguments[at], &mut |evaluator, case| {
                    settled[at] = case.clone();
                    evaluator.call_builtin(builtin, &settled, span)
                })
            }
            Body::Known(_) | Body::Geometry(_) | Body::Places(_)
                if arguments.iter().any(|value| matches!(value, Value::None | Value::Hidden)) =>
            {
                Ok(Value::None)
            }
            Body::Any(body) | Body::Known(body) => self.listing(|this| body(this, arguments)),
            Body::Geometry(body) => self.once(Source::Builtin(builtin), true, arguments, |this| {
                this.listing(|this| body(this, arguments))
            }),
            Body::Places(lister) => self.once(Source::Builtin(builtin), true, arguments, |this| {
                let mut places = Places::new();
                lister(this, &arguments[0], &mut places)?;
                this.listing(|_| Ok(Value::places(&places)))
            }),
            Body::Tally(tally) => tally.of(self, &arguments[0]),
            Body::Constraint(body) => body(self, arguments, span),
        }
    }

    /// Runs a builtin, and counts the items of a list that it gives as work.
    #[inline]
    fn listing(&mut self, body: impl FnOnce(&mut Self) -> Outcome<Value>) -> Outcome<Value> {
        let result = body(self);
        if let Ok(Value::List(list)) = &result {
            self.lowering.meter.spend(list.items.len() as u64)?;
        }
        result
    }
}

/// A known number from `least` up, as a length or a count of items.
fn length(value: &Value, least: usize) -> Outcome<usize> {
    let number = usize::try_from(value.number()?).ok().filter(|&number| number >= least);
    number.ok_or_else(|| value.is_not(&format!("a number from {least} up")))
}
