//! Translates literals into atoms.
//!
//! A listed variable has an atom for each value, and atoms for its bounds only if something reads
//! them. Any other gets an atom when a literal about it is first made to hold. So a new atom is
//! always open, and a reason can always be put in atoms that exist.

use super::domains::{Atoms, Domain, Domains, Span, Sparse};
use super::trail::Code;
use super::{Lit, Test, Var};

impl Domains {
    /// Adds the next variable. With `listed`, it gets an atom for each value.
    pub(crate) fn add_variable(&mut self, first: i32, last: i32, listed: bool) {
        let var = Var(self.vars.len() as u32);
        let width = last.abs_diff(first);
        let atoms = if width == 0 {
            Atoms::Listed(Code::TRUE)
        } else if width == 1 {
            Atoms::Pair(self.trail.add_atom(var.is(last)))
        } else if listed {
            Atoms::Listed(self.add_atoms((first..=last).map(|value| var.is(value))))
        } else {
            self.sparse.push(Sparse::default());
            Atoms::Sparse(self.sparse.len() as u32 - 1)
        };

        let span = Span { low: first, high: last, mask: u64::MAX >> 63_u32.saturating_sub(width) };
        let undo = u32::MAX;
        self.vars.push(Domain { span, first, last, atoms, undo, watched: 0, changes: 0 });
    }

    pub(crate) fn var_count(&self) -> usize {
        self.vars.len()
    }

    /// Whether any variable gets its atoms on demand.
    #[inline]
    pub(crate) fn has_sparse(&self) -> bool {
        !self.sparse.is_empty()
    }

    /// Whether a variable gets its atoms on demand. It may then be open while all of its atoms are
    /// assigned.
    pub(crate) fn is_sparse(&self, var: Var) -> bool {
        matches!(self.vars[var.index()].atoms, Atoms::Sparse(_))
    }

    fn add_atoms(&mut self, meanings: impl Iterator<Item = Lit>) -> Code {
        let start = Code::new(self.trail.atom_count(), true);
        for meaning in meanings {
            self.trail.add_atom(meaning);
        }
        start
    }

    /// Gives a variable atoms for its bounds. Nothing may be assigned yet.
    pub(crate) fn add_bound_atoms(&mut self, var: Var) {
        let Domain { first, last, atoms, .. } = self.vars[var.index()];
        if let Atoms::Listed(values) = atoms
            && first < last
        {
            let bounds = self.add_atoms((first..last).map(|value| var.at_most(value)));
            self.vars[var.index()].atoms = Atoms::Ordered(values, bounds);
        }
    }

    /// The one atom for a literal, made if need be. Nothing may be assigned yet.
    #[inline]
    pub(crate) fn intern(&mut self, lit: Lit) -> Code {
        self.code(lit).unwrap_or_else(|| {
            self.add_bound_atoms(lit.var);
            self.make_code(lit)
        })
    }

    /// The atom for `var == value`, where the value is in range.
    #[inline]
    pub(super) fn value_code(&self, var: Var, value: i32) -> Option<Code> {
        let domain = &self.vars[var.index()];
        match domain.atoms {
            Atoms::Pair(code) => Some(if value == domain.last { code } else { !code }),
            Atoms::Listed(start) | Atoms::Ordered(start, _) => {
                Some(Code(start.0 + 2 * value.abs_diff(domain.first)))
            }
            Atoms::Sparse(at) => self.sparse[at as usize].is.get(&value).copied(),
        }
    }

    /// The atom for a literal, if it has one.
    #[inline(always)]
    pub(crate) fn code(&self, lit: Lit) -> Option<Code> {
        let domain = &self.vars[lit.var.index()];
        let is_about_value = matches!(lit.test, Test::Is | Test::IsNot);
        if !is_about_value || !(domain.first..=domain.last).contains(&lit.value) {
            return self.code_of_other(lit);
        }
        let code = self.value_code(lit.var, lit.value)?;
        Some(Code(code.0 ^ u32::from(lit.test == Test::IsNot)))
    }

    /// [`Domains::code`] of a bound, or of a value out of range.
    fn code_of_other(&self, lit: Lit) -> Option<Code> {
        let Domain { first, last, atoms, .. } = self.vars[lit.var.index()];
        let positive = matches!(lit.test, Test::Is | Test::AtMost);
        let value = if positive { lit.value } else { (!lit).value };
        let code = match lit.test {
            _ if value < first => Code::FALSE,
            Test::Is | Test::IsNot => Code::FALSE,
            _ if value >= last => Code::TRUE,
            _ => match atoms {
                Atoms::Pair(code) => !code,
                Atoms::Ordered(_, start) => Code(start.0 + 2 * value.abs_diff(first)),
                Atoms::Listed(_) if value == first => self.value_code(lit.var, first)?,
                Atoms::Listed(_) if value == last - 1 => !self.value_code(lit.var, last)?,
                Atoms::Listed(_) => return None,
                Atoms::Sparse(at) => *self.sparse[at as usize].at_most.get(&value)?,
            },
        };
        Some(if positive { code } else { !code })
    }

    /// The atom for a literal. If it has none yet, the literal must be open and its variable
    /// sparse.
    #[inline]
    pub(super) fn make_code(&mut self, lit: Lit) -> Code {
        self.code(lit).unwrap_or_else(|| self.add_sparse_atom(lit))
    }

    fn add_sparse_atom(&mut self, lit: Lit) -> Code {
        if matches!(lit.test, Test::IsNot | Test::AtLeast) {
            return !self.add_sparse_atom(!lit);
        }
        let Atoms::Sparse(at) = self.vars[lit.var.index()].atoms else {
            unreachable!("other variables have their atoms from the start");
        };
        let code = self.trail.add_atom(lit);
        let sparse = &mut self.sparse[at as usize];
        let atoms = if lit.test == Test::Is { &mut sparse.is } else { &mut sparse.at_most };
        atoms.insert(lit.value, code);
        code
    }

    /// The values that a bound rules out of a listed variable.
    fn excluded(&self, lit: Lit) -> std::ops::RangeInclusive<i32> {
        let (first, last) = self.range(lit.var);
        if lit.test == Test::AtMost { lit.value + 1..=last } else { first..=lit.value - 1 }
    }

    /// Visits atoms whose conjunction is equivalent to an open literal.
    #[inline]
    pub(crate) fn each_conjunct(&mut self, lit: Lit, mut visit: impl FnMut(&mut Self, Code)) {
        if let Some(code) = self.code(lit) {
            visit(self, code);
        } else if let Atoms::Sparse(_) = self.vars[lit.var.index()].atoms {
            let code = self.add_sparse_atom(lit);
            visit(self, code);
        } else {
            for value in self.excluded(lit) {
                let code = self.make_code(lit.var.is_not(value));
                visit(self, code);
            }
        }
    }

    /// Visits true atoms that together imply a true literal, choosing the weakest that do.
    #[inline]
    pub(crate) fn witnesses(&self, lit: Lit, mut visit: impl FnMut(Code)) {
        debug_assert!(self.is_true(lit), "{lit:?} is in a reason but does not hold");
        match self.code(lit) {
            Some(code) => visit(code),
            None => self.indirect_witnesses(lit, &mut visit),
        }
    }

    /// [`Domains::witnesses`] of a literal that has no atom of its own.
    fn indirect_witnesses(&self, lit: Lit, visit: &mut dyn FnMut(Code)) {
        let Lit { var, test, value } = lit;
        let Atoms::Sparse(at) = self.vars[var.index()].atoms else {
            return self.excluded(lit).filter_map(|v| self.code(var.is_not(v))).for_each(visit);
        };
        let bounds = &self.sparse[at as usize].at_most;
        let at_most = |value: i32| bounds.range(..=value).next_back().map(|(_, &code)| code);
        let above = |value: i32| bounds.range(value..).next().map(|(_, &code)| !code);

        // The nearest bound that has an atom implies the literal.
        let witness = match test {
            Test::AtMost => at_most(value),
            Test::AtLeast => above(value - 1),
            Test::IsNot if value < self.low(var) => above(value),
            Test::IsNot => at_most(value - 1),
            Test::Is => {
                let both = [var.at_least(value), var.at_most(value)];
                return both.into_iter().filter_map(|bound| self.code(bound)).for_each(visit);
            }
        };
        if let Some(code) = witness {
            visit(code);
        }
    }
}
