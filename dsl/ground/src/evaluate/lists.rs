//! Making, comparing and indexing lists, whose items may depend on the answer.

use std::sync::Arc;

use cluework_engine::geometry::PlaceKind;
use cluework_language::Datum;
use cluework_language::syntax::{Expr, ExprKind, Operator};
use smallvec::SmallVec;

use super::Evaluator;
use super::caches::Source;
use crate::Outcome;
use crate::term::{Node, Term};
use crate::value::{Field, Group, List, ListBuilder, Tag, Value};

impl Evaluator<'_> {
    /// What a `for` runs through. A layer gives the places where it means yes.
    pub fn members(&mut self, value: &Value) -> Outcome<Arc<List>> {
        let Value::Field(field) = value else { return self.items(value) };
        self.lowering.meter.spend(field.values.len() as u64)?;
        let mut entries = ListBuilder::with_capacity(field.values.len() / 4);
        for (place, value) in self.numbered(field.kind, field.over)?.iter().zip(&field.values) {
            let holds = self.truth(value)?;
            if holds != Term::FALSE && !matches!(place, Value::None) {
                entries.push(holds, place.clone());
            }
        }
        Ok(Arc::new(entries.finish()))
    }

    /// A value as a list. A layer gives its values, and `none` gives nothing.
    #[inline]
    pub(crate) fn items(&mut self, value: &Value) -> Outcome<Arc<List>> {
        if let Value::List(list) = value { Ok(list.clone()) } else { self.as_list(value) }
    }

    /// [`Self::items`] for a caller that passes over `none`, which saves asking whether a group holds
    /// the places that have it.
    pub(super) fn items_but_blanks(&mut self, value: &Value) -> Outcome<Arc<List>> {
        match value {
            Value::Group(group) => self.group_items(group, false).map(Arc::new),
            _ => self.items(value),
        }
    }

    fn as_list(&mut self, value: &Value) -> Outcome<Arc<List>> {
        let list = match value {
            Value::None => Arc::default(),
            Value::Field(field) if self.topology.is_plain() => {
                Arc::new(List::of(field.values.clone()))
            }
            Value::Field(field) => {
                let places = self.numbered(field.kind, field.over)?;
                let there = field
                    .values
                    .iter()
                    .zip(&*places)
                    .filter(|(_, place)| !matches!(place, Value::None));
                Arc::new(List::of(there.map(|(value, _)| value.clone()).collect()))
            }
            Value::Group(group) => Arc::new(self.group_items(group, true)?),
            Value::Pieces(graph) => Arc::new(self.groups_of(*graph, false)?),
            Value::Cases(cases) => {
                let mut entries = Vec::new();
                for (when, case) in cases.iter() {
                    let list = self.items(case)?;
                    entries.extend(list.entries().map(|(guard, item)| {
                        (self.lowering.terms.both(*when, guard), item.clone())
                    }));
                }
                Arc::new(List::guarded(entries))
            }
            _ => return Err(value.is_not("a list")),
        };
        self.lowering.meter.spend(list.items.len() as u64)?;
        Ok(list)
    }

    /// `a..b`, of numbers or of letters. An unknown end guards each item.
    pub(super) fn range(&mut self, a: &Value, b: &Value) -> Outcome<Value> {
        let letter = |value: &Value| {
            if let Value::Word(word) = value { word.parse::<char>().ok() } else { None }
        };
        if let (Some(first), Some(last)) = (letter(a), letter(b)) {
            self.lowering.meter.list((first..=last).count())?;
            return Ok(Value::list((first..=last).map(|letter| Value::word(letter.to_string()))));
        }

        let (has_a, a) = self.numeric(a)?;
        let (has_b, b) = self.numeric(b)?;
        let terms = &mut self.lowering.terms;
        let numbers = terms.bounds(a).0..=terms.bounds(b).1;
        self.lowering.meter.list(numbers.size_hint().0)?;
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

    /// `item in among`: whether it is a member or, for a layer, the layer's values at those places.
    pub(super) fn is_in(&mut self, item: &Value, among: &Value) -> Outcome<Value> {
        match (item, among) {
            (Value::Field(field), Value::Group(group)) if group.sample.is_none() => {
                Ok(Value::Group(Arc::new(Group { sample: Some(field.clone()), ..**group })))
            }
            (Value::Field(field), _) => self.sample(item, field, among),
            (Value::Place(place), Value::List(list)) if list.whole == Some(place.kind) => {
                Ok(Value::Flag(true))
            }
            (&Value::Place(place), Value::Group(group)) if group.sample.is_none() => {
                self.group_has(group, place).map(Value::condition)
            }
            (&Value::Place(place), Value::List(list)) if matches!(list.tag, Tag::Piece { .. }) => {
                Ok(Value::condition(list.guard_of(place)))
            }
            (Value::List(_), Value::Field(field)) if field.kind == PlaceKind::Defined => {
                let value = self.at_defined(field, item)?;
                self.truth(&value).map(Value::condition)
            }
            (Value::Place(_) | Value::None, Value::Field(_)) => {
                let value = self.index(among, item)?;
                self.truth(&value).map(Value::condition)
            }
            _ => self.is_member(item, among).map(Value::condition),
        }
    }

    /// The values of `layer`, which is `field`, at some places.
    fn sample(&mut self, layer: &Value, field: &Field, among: &Value) -> Outcome<Value> {
        let places = self.members(among)?;
        self.lowering.meter.spend(places.items.len() as u64)?;

        let mut items = Vec::with_capacity(places.items.len());
        for place in &places.items {
            match place {
                &Value::Place(place) if let Some(value) = field.get(self.grid, place) => {
                    items.extend_from_slice(std::slice::from_ref(value));
                }
                _ => items.push(self.index(layer, place)?),
            }
        }

        let guards = places.guards.clone();
        let spans = places.unit.or(places.spans);
        Ok(List { guards, spans, is_sample: true, ..List::of(items) }.into())
    }

    fn is_member(&mut self, item: &Value, among: &Value) -> Outcome<Term> {
        let list = self.members(among)?;
        self.lowering.meter.spend(list.items.len() as u64)?;

        let mut ways = SmallVec::<[Term; 16]>::new();
        for (guard, member) in list.entries() {
            let equal = match (item, member) {
                (Value::Place(a), Value::Place(b)) => (a == b).into(),
                _ => self.equal(item, member)?,
            };
            if equal != Term::FALSE {
                ways.push(self.lowering.terms.both(guard, equal));
            }
        }
        Ok(self.lowering.terms.or(ways))
    }

    /// Whether a known value is in a list, without spelling out a range of numbers.
    pub(crate) fn allows(&mut self, list: &Expr, value: &Datum) -> Outcome<bool> {
        if let (ExprKind::Binary(Operator::Range, ends), Datum::Number(_)) = (&list.kind, value) {
            return Ok((&self.datum(&ends[0])?..=&self.datum(&ends[1])?).contains(&value));
        }
        Ok(matches!(self.datum(list)?, Datum::List(items) if items.contains(value)))
    }

    /// `of[at]`: a layer's value at a place, a list's item at a position, or the inner list that
    /// holds a place.
    pub(crate) fn index(&mut self, of: &Value, at: &Value) -> Outcome<Value> {
        match (of, at) {
            (Value::Field(field), Value::Place(_) | Value::List(_))
                if field.kind == PlaceKind::Defined =>
            {
                self.at_defined(field, at)
            }
            (Value::Field(field), Value::Place(place)) => field.at(self.grid, *place),
            (Value::Field(field), Value::None) => {
                self.looked_off_board = true;
                Ok(field.absent())
            }
            (Value::None, _) | (Value::List(_) | Value::Pieces(_), Value::None | Value::Hidden) => {
                Ok(Value::None)
            }
            (&Value::Pieces(graph), &Value::Place(place)) => self.group_at(graph, place),
            (Value::List(list), &Value::Place(cell))
                if let Tag::Division { covers_all } = list.tag =>
            {
                let inputs = [of.clone(), at.clone()];
                self.once(Source::Piece, false, &inputs, |this| {
                    this.piece_holding(list, cell, covers_all)
                })
            }
            (Value::List(list), &Value::Number(position)) => self.nth(list, position),
            (Value::List(list), Value::Place(place)) => {
                let items = list.sure()?;
                Ok(list.holding(*place).first().map_or(Value::None, |&at| items[at].clone()))
            }
            (Value::List(list), &Value::Amount(position))
                if let Some(options) = self.options_at(list, position) =>
            {
                let element = self.lowering.terms.intern(Node::Element(position, options));
                self.amount(element)
            }
            (Value::Cases(_), _) => self.for_each_case(of, &mut |this, of| this.index(of, at)),
            (_, Value::Cases(_)) | (Value::List(_), Value::Amount(_)) => {
                self.for_each_case(at, &mut |this, at| this.index(of, at))
            }
            (Value::Field(field), _) => {
                Err(at.is_not(&format!("a {} in the brackets", field.kind.name())))
            }
            (Value::Pieces(_), _) => Err(at.is_not("a cell in the brackets")),
            (Value::List(_), _) => Err(at.is_not("a position or a place in the brackets")),
            _ => Err(of.is_not("a layer or a list before the brackets")),
        }
    }

    /// The item at a position from 1, or `none` if the list has no such item.
    fn nth(&mut self, list: &Arc<List>, position: i64) -> Outcome<Value> {
        let at = usize::try_from(position).ok().and_then(|position| position.checked_sub(1));
        if list.guards.is_empty() {
            return Ok(at.and_then(|at| list.items.get(at)).cloned().unwrap_or(Value::None));
        }

        let compacted = self.compacted(list)?;
        match at.and_then(|at| compacted.entries().nth(at)) {
            Some((is_there, item)) => {
                self.choose([(!is_there, Value::None), (is_there, item.clone())])
            }
            None => Ok(Value::None),
        }
    }

    /// The items of a list of numbers, if an unknown position is sure to name one.
    fn options_at(&self, list: &List, position: Term) -> Option<Arc<[Term]>> {
        let (low, high) = self.lowering.terms.bounds(position);
        let numbers = list.sure().ok().filter(|items| low >= 1 && high <= items.len() as i64)?;
        numbers.iter().map(|item| item.term().filter(|_| !item.is_flag())).collect()
    }

    /// The same list with no gaps: its nth item is the nth of those that are in the list. The
    /// answer then decides only its length, and the value of each item.
    pub(super) fn compacted(&mut self, list: &Arc<List>) -> Outcome<Arc<List>> {
        let Some(filler) = list.items.last().filter(|_| !list.guards.is_empty()) else {
            return Ok(list.clone());
        };
        let length = list.items.len();
        self.lowering.meter.list(length.saturating_mul(length))?;

        // `reached[k]`: at least k of the items so far are in the list.
        let mut reached = vec![Term::FALSE; length + 1];
        reached[0] = Term::TRUE;
        let mut options = vec![Vec::new(); length];
        for (at, (guard, item)) in list.entries().enumerate() {
            let terms = &mut self.lowering.terms;
            for k in (0..=at).rev() {
                options[k].push((terms.and([guard, reached[k], !reached[k + 1]]), item.clone()));
                let arrives = terms.and([guard, reached[k]]);
                reached[k + 1] = terms.or([reached[k + 1], arrives]);
            }
        }

        let mut entries = Vec::new();
        for (options, &is_there) in options.into_iter().zip(&reached[1..]) {
            // Past the end any item will do, and one of the same type keeps the choice simple.
            let item = self.choose(options.into_iter().chain([(!is_there, filler.clone())]))?;
            self.admit_term(is_there)?;
            entries.push((is_there, item));
        }
        Ok(Arc::new(List::guarded(entries)))
    }

    /// The condition that two lists have the same items in the same order.
    pub(super) fn equal_lists(&mut self, a: &Arc<List>, b: &Arc<List>) -> Outcome<Term> {
        let a = self.compacted(a)?;
        let b = self.compacted(b)?;
        let shared = a.items.len().min(b.items.len());
        let extra = a.entries().nth(shared).or(b.entries().nth(shared));
        let mut each = Vec::from_iter(extra.map(|(is_there, _)| !is_there));
        if each == [Term::FALSE] {
            return Ok(Term::FALSE);
        }

        self.lowering.meter.spend(shared as u64)?;
        for ((has_a, a), (has_b, b)) in a.entries().zip(b.entries()) {
            let equal = self.equal(a, b)?;
            let terms = &mut self.lowering.terms;
            each.extend([terms.iff(has_a, has_b), terms.or([!has_a, !has_b, equal])]);
        }
        Ok(self.lowering.terms.and(each))
    }
}
