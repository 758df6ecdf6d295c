//! The operators, on values known and unknown.

use std::sync::Arc;

use cluework_engine::geometry::{Place, PlaceKind, Step};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::term::{MAX_MAGNITUDE, Node, Term};
use super::value::{Field, Group, List, Value};
use super::{Evaluator, Outcome, fault};
use crate::syntax::{Expr, ExprKind, Operator};
use crate::{Datum, Diagnostic, Error};

impl Evaluator<'_> {
    /// A number that may be unknown.
    pub(super) fn amount(&self, term: Term) -> Outcome<Value> {
        let (low, high) = self.out.terms.bounds(term);
        if low < -MAX_MAGNITUDE || high > MAX_MAGNITUDE {
            return Err(fault(format!("a number here could pass the limit of {MAX_MAGNITUDE}")));
        }
        Ok(term.as_constant().map_or(Value::Amount(term), Value::Number))
    }

    /// Whether a value means yes.
    #[inline]
    pub(crate) fn truth(&mut self, value: &Value) -> Outcome<Term> {
        value.plain_truth().map_or_else(|| self.truth_of_compound(value), Ok)
    }

    fn truth_of_compound(&mut self, value: &Value) -> Outcome<Term> {
        match value {
            Value::Cases(_) => self.where_cases(value, Self::truth),
            Value::List(list) if !list.is_sample => Ok(Term::TRUE),
            Value::List(_) | Value::Field(_) | Value::Group(_) => {
                let error = Diagnostic::new(format!(
                    "expected a yes or no, but this is {}",
                    value.describe()
                ));
                Err(Error::Rules(
                    error.with_help("look up one place with `[c]`, or ask `all(…)` or `any(…)`"),
                ))
            }
            _ => Err(value.is_not("a yes or no")),
        }
    }

    /// Whether `test` holds for the case that a value turns out to be.
    fn where_cases(
        &mut self,
        value: &Value,
        mut test: impl FnMut(&mut Self, &Value) -> Outcome<Term>,
    ) -> Outcome<Term> {
        let Value::Cases(cases) = value else { return test(self, value) };
        self.out.meter.spend(cases.len() as u64)?;
        let mut results = SmallVec::<[(Term, Term); 12]>::new();
        for (when, case) in cases.iter() {
            results.push((*when, test(self, case)?));
        }
        Ok(self.by_case(&results))
    }

    fn by_case(&mut self, cases: &[(Term, Term)]) -> Term {
        let terms = &mut self.out.terms;
        // The cases exhaust the possibilities, so say it by whichever side has fewer.
        let held = cases.iter().filter(|case| case.1 == Term::TRUE).count();
        let by_failures = held > cases.iter().filter(|case| case.1 == Term::FALSE).count();
        let side = |term: Term| if by_failures { !term } else { term };
        let ways: SmallVec<[Term; 12]> =
            cases.iter().map(|&(when, then)| terms.both(when, side(then))).collect();
        side(terms.or(ways))
    }

    /// The value beside the condition that holds, where exactly one does.
    pub(super) fn choose(
        &mut self,
        options: impl IntoIterator<Item = (Term, Value)>,
    ) -> Outcome<Value> {
        let mut cases: Vec<(SmallVec<[Term; 4]>, Value)> = Vec::new();
        let mut plain: IndexMap<Datum, usize, FxBuildHasher> = IndexMap::default();
        for (when, option) in options {
            let inner: SmallVec<[_; 2]> = match option {
                Value::Cases(inner) => inner[..].into(),
                option => smallvec![(Term::TRUE, option)],
            };
            self.out.meter.spend(inner.len() as u64)?;
            for (also, value) in inner {
                let when = self.out.terms.both(when, also);
                if when == Term::FALSE {
                    continue;
                }
                if let Value::Field(_) = value {
                    return Err(fault(
                        "the answer cannot choose between whole layers; choose at each place",
                    ));
                }
                let key = if matches!(value, Value::List(_)) { None } else { value.known() };
                match key.map(|key| *plain.entry(key).or_insert(cases.len())) {
                    Some(at) if at < cases.len() => cases[at].0.push(when),
                    _ => cases.push((smallvec![when], value)),
                }
            }
        }
        if cases.len() <= 1 {
            return Ok(cases.pop().map_or(Value::None, |case| case.1));
        }
        let cases: Vec<(Term, Value)> =
            cases.into_iter().map(|(ways, value)| (self.out.terms.or(ways), value)).collect();
        if cases.iter().all(|case| case.1.is_flag()) {
            let flags: Vec<(Term, Term)> =
                cases.iter().filter_map(|case| Some((case.0, case.1.term()?))).collect();
            return Ok(Value::condition(self.by_case(&flags)));
        }
        Ok(Value::Cases(cases.into()))
    }

    /// The values that an unknown could turn out to be, each with its condition.
    pub(super) fn cases(&mut self, value: &Value) -> Outcome<Option<Vec<(Term, Value)>>> {
        Ok(Some(match *value {
            Value::Cases(ref cases) => cases.to_vec(),
            Value::Condition(term) => vec![(term, Value::Flag(true)), (!term, Value::Flag(false))],
            Value::Amount(term) => {
                let (low, high) = self.out.terms.bounds(term);
                self.out.meter.list((high - low) as usize)?;
                let cases =
                    (low..=high).map(|n| (self.out.terms.within(term, n, n), Value::Number(n)));
                cases.filter(|case| case.0 != Term::FALSE).collect()
            }
            _ => return Ok(None),
        }))
    }

    /// Applies `apply` to each known value that `value` could turn out to be.
    pub(super) fn for_each_case(
        &mut self,
        value: &Value,
        apply: &mut dyn FnMut(&mut Self, &Value) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let Some(cases) = self.cases(value)? else { return apply(self, value) };
        let results: Outcome<Vec<_>> = cases
            .iter()
            .map(|(when, case)| Ok((*when, self.for_each_case(case, apply)?)))
            .collect();
        self.choose(results?)
    }

    /// Whether a value is a number and not `none`, and that number.
    pub(super) fn numeric(&mut self, value: &Value) -> Outcome<(Term, Term)> {
        let Value::Cases(cases) = value else {
            return match value.term() {
                Some(term) => self.amount(term).map(|_| (Term::TRUE, term)),
                None if matches!(value, Value::None | Value::Hidden) => {
                    Ok((Term::FALSE, Term::constant(0)))
                }
                None => Err(value.is_not("a number")),
            };
        };
        let (mut numbers, mut missing) = (Vec::new(), Vec::new());
        for (when, case) in cases.iter() {
            match self.numeric(case)? {
                (Term::FALSE, _) => missing.push(*when),
                (_, number) => numbers.push((*when, number)),
            }
        }
        let missing = self.out.terms.or(missing);
        // Where it is missing any number will do, so a lone one needs no choice.
        if numbers.len() > 1 {
            numbers.push((missing, numbers[0].1));
        }
        Ok((!missing, self.out.terms.select(numbers)))
    }

    /// A number where `present` holds, and `none` elsewhere.
    pub(super) fn optional(&mut self, present: Term, number: Term) -> Outcome<Value> {
        let number = self.amount(number)?;
        if present == Term::TRUE {
            Ok(number)
        } else {
            self.choose([(!present, Value::None), (present, number)])
        }
    }

    pub(super) fn not(&mut self, value: &Value) -> Outcome<Value> {
        match value {
            Value::Field(field) => self.map_field(field, |this, _, value| this.not(value)),
            Value::List(list) if list.is_sample => {
                let items = list.items.iter().map(|item| self.not(item)).collect::<Outcome<_>>()?;
                Ok(List { items, ..List::clone(list) }.into())
            }
            Value::Group(group) if let Some(sample) = &group.sample => {
                let sample = Some(self.not(&Value::Field(sample.clone()))?.field()?.clone());
                Ok(Value::Group(Arc::new(Group { sample, ..**group })))
            }
            _ => Ok(Value::condition(!self.truth(value)?)),
        }
    }

    fn map_field(
        &mut self,
        field: &Field,
        mut map: impl FnMut(&mut Self, usize, &Value) -> Outcome<Value>,
    ) -> Outcome<Value> {
        self.out.meter.spend(field.values.len() as u64)?;
        let mut values = Vec::with_capacity(field.values.len());
        for (index, value) in field.values.iter().enumerate() {
            values.push(map(self, index, value)?);
        }
        Ok(Field::new(field.kind, values).into())
    }

    pub(crate) fn operate(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        use Operator::*;
        match (operator, a, b) {
            (In, ..) => return self.is_in(a, b),
            (Range, ..) => return self.range(a, b),
            (_, Value::Field(x), Value::Field(y)) if x.kind != y.kind => {
                return Err(fault(format!(
                    "one layer has a value for each {}, the other for each {}",
                    x.kind.name(),
                    y.kind.name()
                )));
            }
            (_, Value::Field(x), Value::Field(y)) => {
                return self.map_field(x, |this, at, a| this.operate(operator, a, &y.values[at]));
            }
            (_, Value::Field(x), _) => {
                return self.map_field(x, |this, _, a| this.operate(operator, a, b));
            }
            (_, _, Value::Field(y)) => {
                return self.map_field(y, |this, _, b| this.operate(operator, a, b));
            }
            _ => {}
        }
        let holds = match operator {
            And | Or | Implies => {
                let (a, b) = (self.truth(a)?, self.truth(b)?);
                self.connect(operator, a, b)
            }
            Equal | Unequal | Less | AtMost | Greater | AtLeast => self.compare(operator, a, b)?,
            _ => return self.arithmetic(operator, a, b),
        };
        Ok(Value::condition(holds))
    }

    /// `and`, `or` or `implies`.
    #[inline]
    pub(super) fn connect(&mut self, operator: Operator, a: Term, b: Term) -> Term {
        match operator {
            Operator::And => self.out.terms.both(a, b),
            Operator::Or => !self.out.terms.both(!a, !b),
            _ => !self.out.terms.both(a, !b),
        }
    }

    /// A comparison of values that are not layers.
    #[inline]
    pub(super) fn compare(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Term> {
        match operator {
            Operator::Equal => self.equal(a, b),
            Operator::Unequal => self.equal(a, b).map(|equal| !equal),
            Operator::Less => self.ordered(a, b, true),
            Operator::AtMost => self.ordered(a, b, false),
            Operator::Greater => self.ordered(b, a, true),
            _ => self.ordered(b, a, false),
        }
    }

    pub(crate) fn equal(&mut self, a: &Value, b: &Value) -> Outcome<Term> {
        let known = |same: bool| Ok(same.into());
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => known(a == b),
            (Value::Place(a), Value::Place(b)) => known(a == b),
            (Value::Word(a), Value::Word(b)) => known(a == b),
            (Value::Step(a), Value::Step(b)) => known(a == b),
            (Value::None, Value::None) => known(true),
            (&Value::Number(n), &Value::Amount(term))
            | (&Value::Amount(term), &Value::Number(n)) => Ok(self.out.terms.within(term, n, n)),
            (Value::Cases(_), _) => self.where_cases(a, |this, a| this.equal(a, b)),
            (_, Value::Cases(_)) => self.where_cases(b, |this, b| this.equal(a, b)),
            (Value::None | Value::Hidden, _) | (_, Value::None | Value::Hidden) => known(false),
            (Value::List(a), Value::List(b)) if a.unit.is_some() && b.unit.is_some() => {
                known(a.unit == b.unit)
            }
            (Value::List(a), Value::List(b)) => self.equal_lists(a, b),
            _ if a.term().is_none() || b.term().is_none() => {
                Err(fault(format!("{} cannot be compared with {}", a.describe(), b.describe())))
            }
            _ => {
                let (x, y) = (self.numeric(a)?.1, self.numeric(b)?.1);
                Ok(if a.is_flag() && b.is_flag() {
                    self.out.terms.iff(x, y)
                } else {
                    self.out.terms.equal(x, y)
                })
            }
        }
    }

    fn ordered(&mut self, a: &Value, b: &Value, strictly: bool) -> Outcome<Term> {
        let known =
            |order: std::cmp::Ordering| Ok((order.is_lt() || (order.is_eq() && !strictly)).into());
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => known(a.cmp(b)),
            (Value::Place(a), Value::Place(b)) => known(a.cmp(b)),
            (Value::Word(a), Value::Word(b)) => known(a.cmp(b)),
            (Value::Cases(_), _) => self.where_cases(a, |this, a| this.ordered(a, b, strictly)),
            (_, Value::Cases(_)) => self.where_cases(b, |this, b| this.ordered(a, b, strictly)),
            (Value::None | Value::Hidden, _) | (_, Value::None | Value::Hidden) => Ok(Term::FALSE),
            _ => {
                let (a, b) = (self.numeric(a)?.1, self.numeric(b)?.1);
                Ok(if strictly {
                    !self.out.terms.at_most(b, a)
                } else {
                    self.out.terms.at_most(a, b)
                })
            }
        }
    }

    fn arithmetic(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        let is_spatial =
            |value: &Value| matches!(value, Value::Place(_) | Value::Step(_) | Value::List(_));
        let may_be_spatial = |value: &Value| match value {
            Value::Cases(cases) => cases.iter().any(|case| is_spatial(&case.1)),
            _ => is_spatial(value),
        };
        if is_spatial(a) && is_spatial(b) {
            return self.spatial(operator, a, b);
        } else if may_be_spatial(a) || may_be_spatial(b) {
            return self.for_each_case(a, &mut |this, a| {
                this.for_each_case(b, &mut |this, b| this.spatial(operator, a, b))
            });
        }
        if matches!(a, Value::Hidden) || matches!(b, Value::Hidden) {
            return Ok(Value::Hidden);
        }
        let ((has_a, a), (has_b, b)) = (self.numeric(a)?, self.numeric(b)?);
        let terms = &mut self.out.terms;
        let mut present = terms.both(has_a, has_b);
        let result = match operator {
            Operator::Add => terms.sum([(a, 1), (b, 1)]),
            Operator::Subtract => terms.minus(a, b),
            Operator::Multiply => terms.product([a, b]),
            _ => {
                let by_zero = terms.within(b, 0, 0);
                present = terms.both(present, !by_zero);
                let quotient = terms.quotient(a, b);
                let multiple = terms.product([quotient, b]);
                if operator == Operator::Divide { quotient } else { terms.minus(a, multiple) }
            }
        };
        self.optional(present, result)
    }

    /// Arithmetic on places, steps and lists.
    fn spatial(&mut self, operator: Operator, a: &Value, b: &Value) -> Outcome<Value> {
        let sign = if operator == Operator::Subtract { -1 } else { 1 };
        let scaled = |step: &Step, by: i64| {
            (i64::from(step.down).saturating_mul(by), i64::from(step.right).saturating_mul(by))
        };
        match (operator, a, b) {
            (_, Value::None, _) | (_, _, Value::None) => Ok(Value::None),
            (Operator::Add, Value::List(a), Value::List(b)) => {
                self.out.meter.list(a.extent.1 + b.extent.1)?;
                Ok(List::guarded(
                    a.entries().chain(b.entries()).map(|(guard, item)| (guard, item.clone())),
                )
                .into())
            }
            (Operator::Add | Operator::Subtract, Value::Place(place), Value::Step(step)) => {
                let (down, right) = scaled(step, 2 * sign);
                let kind =
                    if place.kind == PlaceKind::Margin { PlaceKind::Cell } else { place.kind };
                Ok(self.on_board(place.near(kind, down, right)).into())
            }
            (Operator::Add | Operator::Subtract, Value::Step(a), Value::Step(b)) => {
                let (down, right) = scaled(b, sign);
                step(i64::from(a.down) + down, i64::from(a.right) + right)
            }
            (Operator::Subtract, Value::Place(a), Value::Place(b)) => {
                step((a.row() - b.row()).into(), (a.column() - b.column()).into())
            }
            (Operator::Multiply, Value::Step(by), Value::Number(n))
            | (Operator::Multiply, Value::Number(n), Value::Step(by)) => {
                let (down, right) = scaled(by, *n);
                step(down, right)
            }
            _ => Err(fault(format!(
                "this arithmetic does not work on {} and {}",
                a.describe(),
                b.describe()
            ))),
        }
    }

    pub(super) fn on_board(&self, place: Place) -> Option<Place> {
        self.grid.contains(place).then_some(place)
    }

    fn range(&mut self, a: &Value, b: &Value) -> Outcome<Value> {
        let letter = |value: &Value| {
            if let Value::Word(word) = value { word.parse::<char>().ok() } else { None }
        };
        if let (Some(first), Some(last)) = (letter(a), letter(b)) {
            self.out.meter.list((first..=last).count())?;
            return Ok(Value::list((first..=last).map(|letter| Value::word(letter.to_string()))));
        }
        let ((has_a, a), (has_b, b)) = (self.numeric(a)?, self.numeric(b)?);
        let terms = &mut self.out.terms;
        let numbers = terms.bounds(a).0..=terms.bounds(b).1;
        self.out.meter.list(numbers.size_hint().0)?;
        if (has_a, has_b) == (Term::TRUE, Term::TRUE)
            && a.as_constant().and(b.as_constant()).is_some()
        {
            return Ok(Value::list(numbers.map(Value::Number)));
        }
        let entries = numbers.map(|n| {
            let bounds = [has_a, has_b, terms.within(a, i64::MIN, n), terms.within(b, n, i64::MAX)];
            (terms.and(bounds), Value::Number(n))
        });
        Ok(List::guarded(entries).into())
    }

    fn is_in(&mut self, item: &Value, among: &Value) -> Outcome<Value> {
        match (item, among) {
            (Value::Field(field), Value::Group(group)) if group.sample.is_none() => {
                Ok(Value::Group(Arc::new(Group { sample: Some(field.clone()), ..**group })))
            }
            (Value::Field(field), _) => {
                let places = self.members(among)?;
                self.out.meter.spend(places.items.len() as u64)?;
                let mut items = Vec::with_capacity(places.items.len());
                for place in &places.items {
                    match place {
                        &Value::Place(place) if let Some(value) = field.get(self.grid, place) => {
                            items.extend_from_slice(std::slice::from_ref(value));
                        }
                        _ => items.push(self.index(item, place)?),
                    }
                }
                let (guards, spans) = (places.guards.clone(), places.unit.or(places.spans));
                Ok(List { guards, spans, is_sample: true, ..List::of(items) }.into())
            }
            (Value::Place(place), Value::List(list)) if list.whole == Some(place.kind) => {
                Ok(Value::Flag(true))
            }
            (Value::Place(_) | Value::None, Value::Field(_)) => {
                let value = self.index(among, item)?;
                self.truth(&value).map(Value::condition)
            }
            _ => {
                let list = self.members(among)?;
                self.out.meter.spend(list.items.len() as u64)?;
                let mut ways = SmallVec::<[Term; 16]>::new();
                for (guard, member) in list.entries() {
                    let equal = self.equal(item, member)?;
                    if equal != Term::FALSE {
                        ways.push(self.out.terms.both(guard, equal));
                    }
                }
                Ok(Value::condition(self.out.terms.or(ways)))
            }
        }
    }

    /// Whether a known value is in a list, without spelling out a range of numbers.
    pub(super) fn allows(&mut self, list: &Expr, value: &Datum) -> Outcome<bool> {
        if let (ExprKind::Binary(Operator::Range, ends), Datum::Number(_)) = (&list.kind, value) {
            return Ok((&self.datum(&ends[0])?..=&self.datum(&ends[1])?).contains(&value));
        }
        Ok(matches!(self.datum(list)?, Datum::List(items) if items.contains(value)))
    }

    pub(crate) fn index(&mut self, of: &Value, at: &Value) -> Outcome<Value> {
        match (of, at) {
            (Value::Field(field), Value::Place(place)) => field.at(self.grid, *place),
            (Value::Field(field), Value::None) => {
                self.looked_off_board = true;
                Ok(field.absent())
            }
            (Value::None, _) | (Value::List(_), Value::None | Value::Hidden) => Ok(Value::None),
            (Value::List(list), Value::Number(position)) => {
                let at =
                    usize::try_from(*position).ok().and_then(|position| position.checked_sub(1));
                if list.guards.is_empty() {
                    return Ok(at
                        .and_then(|at| list.items.get(at))
                        .cloned()
                        .unwrap_or(Value::None));
                }
                let found = self.closed_up(list)?;
                match at.and_then(|at| found.entries().nth(at)) {
                    Some((is_there, item)) => {
                        self.choose([(!is_there, Value::None), (is_there, item.clone())])
                    }
                    None => Ok(Value::None),
                }
            }
            (Value::List(list), Value::Place(place)) => {
                let items = list.sure()?;
                Ok(list.holding(*place).first().map_or(Value::None, |&at| items[at].clone()))
            }
            (Value::List(list), &Value::Amount(position))
                if let Some(options) = self.options_at(list, position) =>
            {
                let element = self.out.terms.intern(Node::Element(position, options));
                self.amount(element)
            }
            (Value::Cases(_), _) => self.for_each_case(of, &mut |this, of| this.index(of, at)),
            (_, Value::Cases(_)) | (Value::List(_), Value::Amount(_)) => {
                self.for_each_case(at, &mut |this, at| this.index(of, at))
            }
            (Value::Field(field), _) => {
                Err(at.is_not(&format!("a {} in the brackets", field.kind.name())))
            }
            (Value::List(_), _) => Err(at.is_not("a position or a place in the brackets")),
            _ => Err(of.is_not("a layer or a list before the brackets")),
        }
    }

    /// The items of a list of numbers, if an unknown position is sure to name one.
    fn options_at(&self, list: &List, position: Term) -> Option<Arc<[Term]>> {
        let (low, high) = self.out.terms.bounds(position);
        let numbers = list.sure().ok().filter(|items| low >= 1 && high <= items.len() as i64)?;
        numbers.iter().map(|item| item.term().filter(|_| !item.is_flag())).collect()
    }
}

pub(super) fn step(down: i64, right: i64) -> Outcome<Value> {
    match (i16::try_from(down), i16::try_from(right)) {
        (Ok(down), Ok(right)) => Ok(Value::Step(Step { down, right })),
        _ => Err(fault("this step is longer than any board")),
    }
}
