//! Containers and constraints as clauses.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Unwritable;
use super::formula::{Edge, Formula};
use crate::budget::Spent;
use crate::constraints::{
    Automaton, Distinct, Element, Linear, Product, Same, Spread, Step, Table,
};
use crate::model::{Assignment, Container, Lit, Posted, Var};

/// The most members that are kept apart pair by pair.
const MOST_PAIRED: usize = 32;
/// The most assignments of a constraint that is known only by its `holds`.
const MOST_ASSIGNMENTS: u64 = 1 << 16;

impl Formula<'_> {
    fn values(&self, var: Var) -> RangeInclusive<i32> {
        self.model.variable(var).low..=self.model.variable(var).high
    }

    pub(super) fn container(&mut self, container: &Container) -> Result<(), Spent> {
        let most = container.k.min(container.members.len() + 1) as i64;
        self.count(&container.members, if container.exact { most } else { 0 }, most, Lit::TRUE)
    }

    fn count(&mut self, members: &[Lit], least: i64, most: i64, guard: Lit) -> Result<(), Spent> {
        if most != 1 || members.len() > MOST_PAIRED {
            let flags = members.iter().map(|&member| (1, member)).collect();
            return self.linear(&Linear { terms: Vec::new(), flags, least, most }, guard);
        }
        for (at, &member) in members.iter().enumerate() {
            members[..at].iter().try_for_each(|&other| self.require([!guard, !member, !other]))?;
        }
        if least == 1 {
            self.require(members.iter().copied().chain([!guard]))?;
        }
        Ok(())
    }

    pub(super) fn constraint(&mut self, posted: &Posted) -> Result<(), Unwritable> {
        let (constraint, guard) = (&*posted.constraint, posted.guard);
        let in_range = |var, value| self.values(var).contains(&value);
        if let Some(linear) = constraint.downcast::<Linear>() {
            self.linear(linear, guard)?;
        } else if let Some(table) = constraint.downcast::<Table>().filter(|t| !t.vars.is_empty()) {
            self.diagram(&table.vars, table.steps(in_range), guard)?;
        } else if let Some(line) = constraint.downcast::<Automaton>().filter(|a| !a.vars.is_empty())
        {
            self.diagram(&line.vars, line.steps(in_range), guard)?;
        } else if let Some(Distinct { vars }) = constraint.downcast() {
            let values: BTreeSet<i32> = vars.iter().flat_map(|&var| self.values(var)).collect();
            for value in values {
                self.count(&vars.iter().map(|var| var.is(value)).collect::<Vec<_>>(), 0, 1, guard)?;
            }
        } else if let Some(&Same { left, right, equal }) = constraint.downcast() {
            for value in self.values(left) {
                self.require([!guard, left.is_not(value), right.is(value), !equal])?;
                self.require([!guard, left.is_not(value), right.is_not(value), equal])?;
            }
        } else if let Some(element) = constraint.downcast::<Element>() {
            self.require(element.choices().map(|(chosen, _)| chosen).chain([!guard]))?;
            for (chosen, option) in element.choices() {
                for value in self.values(option) {
                    self.require([
                        !guard,
                        !chosen,
                        option.is_not(value),
                        element.result.is(value),
                    ])?;
                }
            }
        } else if let Some(&Product { left, right, result }) = constraint.downcast() {
            for a in self.values(left) {
                for b in self.values(right) {
                    let product = a.checked_mul(b).map_or(Lit::FALSE, |product| result.is(product));
                    self.require([!guard, left.is_not(a), right.is_not(b), product])?;
                }
            }
        } else if let Some(spread) = constraint.downcast() {
            self.spread(spread, guard)?;
        } else {
            self.by_meaning(posted)?;
        }
        Ok(())
    }

    fn spread(&mut self, Spread { vars, most }: &Spread, guard: Lit) -> Result<(), Spent> {
        for (at, &x) in vars.iter().enumerate() {
            for &y in &vars[..at] {
                for a in self.values(x) {
                    let near = self.values(y).filter(|b| a.abs_diff(*b) <= *most).map(|b| y.is(b));
                    self.require(near.chain([x.is_not(a), !guard]))?;
                }
            }
        }
        Ok(())
    }

    fn diagram(&mut self, vars: &[Var], steps: Vec<Vec<Step>>, guard: Lit) -> Result<(), Spent> {
        let layers = vars.iter().zip(steps).map(|(var, steps)| {
            steps
                .iter()
                .map(|step| (step.from.into(), var.is(step.value), step.to.into()))
                .collect()
        });
        self.path(&layers.collect::<Vec<_>>(), guard)
    }

    /// The nodes are the partial sums from which the bounds can still be met.
    fn linear(&mut self, linear: &Linear, guard: Lit) -> Result<(), Spent> {
        let numbers = linear.terms.iter().map(|&(weight, var)| {
            self.values(var).map(|value| (var.is(value), weight * i64::from(value))).collect()
        });
        let flags = linear.flags.iter().map(|&(weight, lit)| vec![(!lit, 0), (lit, weight)]);
        let mut terms: Vec<Vec<(Lit, i64)>> = numbers.chain(flags).collect();
        if terms.is_empty() {
            terms.push(vec![(Lit::TRUE, 0)]);
        }
        let extremes = |term: &[(Lit, i64)]| {
            let (first, last) = (term[0].1, term[term.len() - 1].1);
            (first.min(last), first.max(last))
        };
        let (mut least, mut most) = terms
            .iter()
            .map(|term| extremes(term))
            .fold((0, 0), |sum, e| (sum.0 + e.0, sum.1 + e.1));
        let (mut layers, mut sums, mut size) = (Vec::<Vec<Edge>>::new(), BTreeSet::from([0]), 0);
        for term in &terms {
            (least, most) = (least - extremes(term).0, most - extremes(term).1);
            size += sums.len() * term.len();
            self.make_room(size * size_of::<Edge>())?;
            self.budget.spend((sums.len() * term.len()) as u64)?;
            let edges =
                sums.iter().flat_map(|&sum| term.iter().map(move |t| (sum, t.0, sum + t.1)));
            let edges = edges.filter(|e| e.2 + least <= linear.most && e.2 + most >= linear.least);
            let edges: Vec<Edge> = edges.collect();
            sums = edges.iter().map(|edge| edge.2).collect();
            layers.push(edges);
        }
        self.path(&layers, guard)
    }

    /// Rules out each assignment that breaks a constraint.
    fn by_meaning(&mut self, posted: &Posted) -> Result<(), Unwritable> {
        let vars = Vec::from_iter(BTreeSet::from_iter(posted.constraint.vars()));
        let sizes: Vec<u64> = vars.iter().map(|&var| self.values(var).count() as u64).collect();
        let count = sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size));
        if count > MOST_ASSIGNMENTS {
            let name = posted.constraint.name().to_owned();
            return Err(Unwritable::Constraint { name, origin: posted.origin });
        }
        let mut values = Assignment(vec![1; self.model.var_count()]);
        for mut rest in 0..count {
            for (&var, size) in vars.iter().zip(&sizes) {
                values.0[var.index()] = self.values(var).start() + (rest % size) as i32;
                rest /= size;
            }
            self.budget.spend(1 + vars.len() as u64)?;
            if !posted.constraint.holds(&values) {
                let others = vars.iter().map(|&var| var.is_not(values.value(var)));
                self.require(others.chain([!posted.guard]))?;
            }
        }
        Ok(())
    }
}
