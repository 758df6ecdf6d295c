//! Posts all-different on a few variables as a container for each value.

use cluework_engine::model::{Container, Lit, Var};

use super::{Lowered, Lowering};
use crate::ground::term::Term;

/// Past this many candidates, all-different is one constraint and not a container for each value.
pub(in crate::ground) const MAX_CANDIDATES: i64 = 40_000;

impl Lowering<'_> {
    pub(super) fn are_few_candidates(&self, vars: &[Var]) -> bool {
        let span = |&var: &Var| self.terms.range(var).size_hint().0 as i64 - 1;
        vars.iter().map(span).sum::<i64>() <= MAX_CANDIDATES
    }

    /// The variables are different ones, whose ranges overlap.
    pub(super) fn require_distinct(
        &mut self,
        vars: &[Var],
        wanted: bool,
        unless: &[Lit],
    ) -> Lowered<()> {
        let ranges: Vec<_> = vars.iter().map(|&var| (var, self.terms.range(var))).collect();
        let low = ranges.iter().map(|(_, range)| *range.start()).min().unwrap_or(0);
        let high = ranges.iter().map(|(_, range)| *range.end()).max().unwrap_or(0);
        let exact = (low..=high).size_hint().0 == vars.len();
        let holders = |value: i32| {
            let possible = ranges.iter().filter(move |(_, range)| range.contains(&value));
            possible.map(move |(var, _)| var.is(value))
        };
        if !wanted || !unless.is_empty() {
            self.meter.spend((vars.len() * (low..=high).size_hint().0) as u64)?;
            let ways = (low..=high).map(|value| holders(value).map(Term::from));
            let law = self.terms.once_each(ways, exact);
            return self.require(if wanted { law } else { !law }, unless);
        }
        for value in low..=high {
            let mut members = Vec::with_capacity(vars.len());
            members.extend(holders(value));
            self.meter.grow(1 + members.len())?;
            if exact || members.len() > 1 {
                let (unit, origin) = (self.unit, self.origin);
                self.terms.model.add_container(Container { members, k: 1, exact, unit, origin });
            }
        }
        Ok(())
    }
}
