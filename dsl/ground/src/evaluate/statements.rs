//! What the body of a `rule` or a `require` demands.

use cluework_language::syntax::{Expr, Statement};
use cluework_language::{Diagnostic, Error};

use super::Evaluator;
use crate::term::Term;
use crate::value::Value;
use crate::{Breach, Outcome};

impl Evaluator<'_> {
    /// The formula that a body demands in one pass of its `for`: that it holds wherever `guard`
    /// does.
    pub(crate) fn demand(&mut self, body: &Expr, guard: Term) -> Outcome<Term> {
        let value = self.eval(body)?;
        let holds = match value {
            Value::Number(_) | Value::Amount(_) | Value::Word(_) | Value::Step(_) => {
                Err(value.is_not("a condition"))
            }
            Value::List(ref list) if !list.is_sample => Err(value.is_not("a condition")),
            _ => self.truth(&value),
        };
        let holds = self.at(body.span, holds)?;
        Ok(self.lowering.terms.or([!guard, holds]))
    }

    /// Refuses a board that fails a `require`.
    pub fn check_requirements(&mut self) -> Outcome<()> {
        for statement @ Statement { binders, body, .. } in &self.program.requirements {
            self.each(binders, &mut |this, guard| match this.demand(body, guard)? {
                Term::FALSE => {
                    let wording = this.statement_message(statement)?;
                    Err(Error::Board(Diagnostic::new(this.program.say(&wording))))
                }
                // A requirement that depends on a `?` is not refused here. The rules still judge
                // it.
                _ => Ok(true),
            })?;
        }
        self.counted.clear();
        Ok(())
    }

    /// Each pass of a `require` that the board fails, with the places among its loop values.
    pub fn unmet(&mut self, requirement: &Statement) -> Outcome<Vec<Breach>> {
        let mut unmet = Vec::new();
        self.each(&requirement.binders, &mut |this, guard| {
            if this.demand(&requirement.body, guard)? == Term::FALSE {
                let places = this.locals().iter().flat_map(Value::places_within).collect();
                unmet.push(Breach { wording: this.statement_message(requirement)?, places });
            }
            Ok(true)
        })?;
        Ok(unmet)
    }
}
