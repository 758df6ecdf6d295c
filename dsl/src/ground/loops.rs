//! Runs through `for` lists.

use super::term::Term;
use super::value::{Entries, List, Value};
use super::{Evaluator, Outcome, fault};
use crate::syntax::{Binder, Binding, Expr, ExprKind, Quantifier};

/// Called for each pass of a `for` with the condition under which it counts. `false` stops the loop.
pub(crate) type Pass<'p, 'a> = dyn FnMut(&mut Evaluator<'a>, Term) -> Outcome<bool> + 'p;

/// How far a loop has come through its `after` and its `until`.
struct Stretch {
    started: Term,
    ended: Term,
}

impl<'a> Evaluator<'a> {
    pub(super) fn gather(&mut self, binders: &[Binder], item: &Expr) -> Outcome<Value> {
        let (mut entries, mut size) = (Entries::with_capacity(8), 0);
        self.each(binders, &mut |this, guard| {
            let value = this.eval(item)?;
            entries.push(guard, this.held(value, &mut size)?);
            Ok(true)
        })?;
        let spans = match binders {
            [Binder { sources, .. }]
                if let [source @ Expr { kind: ExprKind::Name(_, Binding::Local(_)), .. }] =
                    &sources[..]
                    && let Some(Value::List(list)) = self.at_hand(source) =>
            {
                list.unit
            }
            _ => None,
        };
        Ok(List { spans, ..entries.finish() }.into())
    }

    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        binders: &[Binder],
        body: &Expr,
    ) -> Outcome<Term> {
        let mut witnesses = smallvec::SmallVec::<[Term; 16]>::new();
        self.each(binders, &mut |this, guard| {
            let holds = this.condition(body)?;
            let sought = if quantifier == Quantifier::All { !holds } else { holds };
            let witness = this.out.terms.both(guard, sought);
            if witness != Term::FALSE {
                witnesses.push(witness);
                this.out.meter.holds(witnesses.len())?;
            }
            Ok(witness != Term::TRUE)
        })?;
        let found = self.out.terms.or(witnesses.iter().copied());
        Ok(if quantifier == Quantifier::Any { found } else { !found })
    }

    /// Runs through a `for` list.
    pub(crate) fn each(&mut self, binders: &[Binder], pass: &mut Pass<'_, 'a>) -> Outcome<()> {
        self.each_under(binders, Term::TRUE, pass).map(drop)
    }

    #[inline]
    fn each_under(
        &mut self,
        binders: &[Binder],
        guard: Term,
        pass: &mut Pass<'_, 'a>,
    ) -> Outcome<bool> {
        let Some(first) = binders.first() else { return pass(self, guard) };
        for source in &first.sources {
            if !self.each_from(source, binders, guard, pass)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs through a `for` list whose first binder has just this source.
    pub(super) fn each_from(
        &mut self,
        source: &Expr,
        binders: &[Binder],
        guard: Term,
        pass: &mut Pass<'_, 'a>,
    ) -> Outcome<bool> {
        let (binder, value, outer) = (&binders[0], self.eval(source)?, self.locals.len());
        let mut stretch = Stretch { started: binder.after.is_none().into(), ended: Term::FALSE };
        let mut visit = |this: &mut Self, present: Term, item: &Value| -> Outcome<_> {
            this.out.meter.spend(1)?;
            this.bind(binder, item, outer)?;
            let within = this.advance(&mut stretch, binder, present)?;
            let mut counts = this.out.terms.both(guard, within);
            if let Some(filter) = binder.filter.as_ref().filter(|_| counts != Term::FALSE) {
                counts = this.condition(filter).map(|kept| this.out.terms.both(counts, kept))?;
            }
            let is_going = counts == Term::FALSE || this.each_under(&binders[1..], counts, pass)?;
            Ok((is_going, stretch.ended == Term::TRUE))
        };
        let outcome = self.deeper(|this| {
            let made;
            let (items, guards) = match &value {
                _ if !binder.loops => (std::slice::from_ref(&value), &[][..]),
                Value::List(list) => (&list.items[..], &list.guards[..]),
                _ => {
                    made = this.members(&value)?;
                    (&made.items[..], &made.guards[..])
                }
            };
            for (at, item) in items.iter().enumerate() {
                let present = guards.get(at).copied().unwrap_or(Term::TRUE);
                let (is_going, has_ended) = visit(this, present, item)?;
                if !is_going || has_ended {
                    return Ok(is_going);
                }
            }
            Ok(true)
        });
        self.locals.truncate(outer);
        self.at(source.span, outcome)
    }

    /// Takes the item in hand into the stretch, and says when it lies within.
    #[inline]
    fn advance(&mut self, stretch: &mut Stretch, binder: &Binder, present: Term) -> Outcome<Term> {
        if binder.after.is_none() && binder.until.is_none() {
            return Ok(present);
        }
        let was_started = stretch.started;
        if let Some(after) = binder.after.as_ref().filter(|_| was_started != Term::TRUE) {
            let starts =
                self.condition(after).map(|starts| self.out.terms.both(present, starts))?;
            stretch.started = self.out.terms.or([was_started, starts]);
        }
        if let Some(until) = binder.until.as_ref().filter(|_| was_started != Term::FALSE) {
            let ends = self.condition(until)?;
            let ends = self.out.terms.and([present, was_started, ends]);
            stretch.ended = self.out.terms.or([stretch.ended, ends]);
        }
        Ok(self.out.terms.and([present, was_started, !stretch.ended]))
    }

    /// Gives the names of a binder, which stand from `first` on, their next values.
    #[inline]
    fn bind(&mut self, binder: &Binder, item: &Value, first: usize) -> Outcome<()> {
        match (&mut self.locals[first..], item) {
            ([Value::Place(last)], Value::Place(next)) => *last = *next,
            ([Value::Number(last)], Value::Number(next)) => *last = *next,
            _ => self.bind_afresh(binder, item, first)?,
        }
        Ok(())
    }

    fn bind_afresh(&mut self, binder: &Binder, item: &Value, first: usize) -> Outcome<()> {
        self.locals.truncate(first);
        let wanted = binder.pattern.len();
        match item {
            _ if wanted == 1 => self.locals.push(item.clone()),
            Value::List(parts) if parts.sure()?.len() == wanted => {
                self.locals.extend_from_slice(&parts.items)
            }
            Value::List(parts) => {
                return Err(fault(format!(
                    "{wanted} names cannot take apart a list of {}",
                    parts.items.len()
                )));
            }
            _ => return Err(item.is_not(&format!("a list of {wanted} to take apart"))),
        }
        Ok(())
    }
}
