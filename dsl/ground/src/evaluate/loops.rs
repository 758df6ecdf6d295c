//! Runs through `for` lists.
//!
//! Where the answer decides whether a pass happens, as in `for c in cells where shaded[c]`, the
//! pass is made all the same, with a guard: the condition under which it counts.

use cluework_engine::model::Unit;
use cluework_language::syntax::{Binder, Binding, Expr, ExprKind, Quantifier};
use smallvec::SmallVec;

use super::Evaluator;
use crate::term::Term;
use crate::value::{List, ListBuilder, Value};
use crate::{Outcome, fault};

/// The body of a loop, which gets the guard of each pass. It returns `false` to stop the loop.
pub(crate) type Pass<'p, 'a> = dyn FnMut(&mut Evaluator<'a>, Term) -> Outcome<bool> + 'p;

/// The conditions that a loop has passed its `after`, and that it has reached its `until`.
struct Stretch {
    started: Term,
    ended: Term,
}

impl<'a> Evaluator<'a> {
    /// `[item for …]`
    pub(super) fn gather(&mut self, binders: &[Binder], item: &Expr) -> Outcome<Value> {
        let mut entries = ListBuilder::with_capacity(8);
        let mut size = 0;
        self.each(binders, &mut |this, guard| {
            let value = this.eval(item)?;
            entries.push(guard, this.held(value, &mut size)?);
            Ok(true)
        })?;

        Ok(List { spans: self.spanned_by(binders), ..entries.finish() }.into())
    }

    /// The unit that a loop has a pass for each place of.
    pub(super) fn spanned_by(&self, binders: &[Binder]) -> Option<Unit> {
        let [Binder { sources, .. }] = binders else { return None };
        let [source @ Expr { kind: ExprKind::Name(_, Binding::Local(_)), .. }] = &sources[..]
        else {
            return None;
        };
        if let Value::List(list) = self.cached(source)? { list.unit } else { None }
    }

    /// The condition that `body` holds for all, any or none of the passes.
    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        binders: &[Binder],
        body: &Expr,
    ) -> Outcome<Term> {
        let mut witnesses = SmallVec::<[Term; 16]>::new();
        self.each_perhaps_twice(binders, &mut |this, guard| {
            let holds = this.condition(body)?;
            let sought = if quantifier == Quantifier::All { !holds } else { holds };
            let witness = this.lowering.terms.both(guard, sought);
            if witness != Term::FALSE {
                witnesses.push(witness);
                this.lowering.meter.holds(witnesses.len())?;
            }
            Ok(witness != Term::TRUE)
        })?;
        let found = self.lowering.terms.or(witnesses.iter().copied());
        Ok(if quantifier == Quantifier::Any { found } else { !found })
    }

    /// Calls `pass` for each pass of a `for` list, with the binders' names as the last locals.
    pub fn each(&mut self, binders: &[Binder], pass: &mut Pass<'_, 'a>) -> Outcome<()> {
        self.each_repeating(false, binders, pass)
    }

    /// [`Self::each`] for passes that do no harm if they are repeated.
    fn each_perhaps_twice(&mut self, binders: &[Binder], pass: &mut Pass<'_, 'a>) -> Outcome<()> {
        self.each_repeating(true, binders, pass)
    }

    #[inline]
    fn each_repeating(
        &mut self,
        allows_repeats: bool,
        binders: &[Binder],
        pass: &mut Pass<'_, 'a>,
    ) -> Outcome<()> {
        let outer = std::mem::replace(&mut self.allows_repeats, allows_repeats);
        let outcome = self.each_under(binders, Term::TRUE, pass);
        self.allows_repeats = outer;
        outcome.map(drop)
    }

    /// Runs through the binders, inside a pass with this guard. `false` means that `pass` stopped
    /// the loop.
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

    /// [`Self::each_under`] for just one of the first binder's sources.
    pub(crate) fn each_from(
        &mut self,
        source: &Expr,
        binders: &[Binder],
        guard: Term,
        pass: &mut Pass<'_, 'a>,
    ) -> Outcome<bool> {
        let binder = &binders[0];
        let value = self.eval(source)?;
        let first_local = self.locals.len();

        let outcome = self.deeper(|this| {
            let members;
            let (items, guards) = match &value {
                _ if !binder.loops => (std::slice::from_ref(&value), &[][..]),
                Value::List(list) => (&list.items[..], &list.guards[..]),
                // Telling which cell of a piece is its first takes a condition for each two cells.
                &Value::Pieces(graph)
                    if this.allows_repeats && binder.after.is_none() && binder.until.is_none() =>
                {
                    members = std::sync::Arc::new(this.groups_of(graph, true)?);
                    (&members.items[..], &members.guards[..])
                }
                _ => {
                    members = this.members(&value)?;
                    (&members.items[..], &members.guards[..])
                }
            };

            let mut stretch =
                Stretch { started: binder.after.is_none().into(), ended: Term::FALSE };
            for (at, item) in items.iter().enumerate() {
                this.lowering.meter.spend(1)?;
                this.bind(binder, item, first_local)?;

                let present = guards.get(at).copied().unwrap_or(Term::TRUE);
                let within = this.advance(&mut stretch, binder, present)?;
                let mut counts = this.lowering.terms.both(guard, within);
                if let Some(filter) = &binder.filter
                    && counts != Term::FALSE
                {
                    let kept = this.condition(filter)?;
                    counts = this.lowering.terms.both(counts, kept);
                }

                if counts != Term::FALSE && !this.each_under(&binders[1..], counts, pass)? {
                    return Ok(false);
                }
                if stretch.ended == Term::TRUE {
                    break;
                }
            }
            Ok(true)
        });

        self.locals.truncate(first_local);
        self.at(source.span, outcome)
    }

    /// Updates the stretch for the current item, and gives the condition that the item lies within
    /// it.
    #[inline]
    fn advance(&mut self, stretch: &mut Stretch, binder: &Binder, present: Term) -> Outcome<Term> {
        if binder.after.is_none() && binder.until.is_none() {
            return Ok(present);
        }
        let was_started = stretch.started;
        if let Some(after) = binder.after.as_ref().filter(|_| was_started != Term::TRUE) {
            let starts =
                self.condition(after).map(|starts| self.lowering.terms.both(present, starts))?;
            stretch.started = self.lowering.terms.or([was_started, starts]);
        }

        if let Some(until) = binder.until.as_ref().filter(|_| was_started != Term::FALSE) {
            let ends = self.condition(until)?;
            let ends = self.lowering.terms.and([present, was_started, ends]);
            stretch.ended = self.lowering.terms.or([stretch.ended, ends]);
        }
        Ok(self.lowering.terms.and([present, was_started, !stretch.ended]))
    }

    /// Gives the names of a binder, which are the locals from `first` on, their next values.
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
