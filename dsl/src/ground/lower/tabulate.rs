//! Small formulas are tried on every input and posted as clauses or a table, which prune all that
//! can be pruned and need no helper variables.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cluework_engine::constraints::Table;
use cluework_engine::model::{Lit, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Lowered, Lowering};
use crate::ground::term::{Kind, Node, Term, Terms, floor_divide};

/// The most statements whose truth table fits a `u32`.
const MAX_ATOMS: usize = 5;
/// The most combinations that are tried for a formula that could be posted another way.
pub(super) const MAX_ROWS: usize = 1024;
/// Larger formulas are not worth evaluating many times.
const MAX_SIZE: u32 = 400;
/// The most forms that pass from one board to the next.
const KEPT_FORMS: usize = 512;

impl Terms {
    /// The value of a term, given the value of each statement and variable in it.
    pub(crate) fn evaluate(&self, term: Term, leaf: &impl Fn(Term) -> i64) -> i64 {
        let value = |term: &Term| self.evaluate(*term, leaf);
        let row = |vars: &[Var]| -> SmallVec<[i32; 8]> {
            vars.iter().map(|&var| leaf(Term::from(var)) as i32).collect()
        };
        let node = match term.kind() {
            Kind::Const(constant) => return constant,
            Kind::Lit(_) | Kind::Var(_) => return leaf(term),
            Kind::Not(_) => return 1 - value(&!term),
            Kind::Node(id) => self.node(id),
        };
        match node {
            Node::And(terms) => terms.iter().all(|term| value(term) == 1).into(),
            Node::Within(term, least, most) => (*least..=*most).contains(&value(term)).into(),
            Node::Relation(vars, table) => {
                let row = row(vars);
                self.tables[*table].binary_search_by(|listed| listed[..].cmp(&row)).is_ok().into()
            }
            Node::Distinct(vars) => {
                let mut row = row(vars);
                row.sort_unstable();
                row.windows(2).all(|pair| pair[0] != pair[1]).into()
            }
            Node::Opaque(_) => unreachable!("an opaque constraint is too large to evaluate"),
            Node::Sum(terms, constant) => {
                constant + terms.iter().map(|(term, weight)| value(term) * weight).sum::<i64>()
            }
            Node::Product(terms) => terms.iter().map(value).fold(1, i64::wrapping_mul),
            Node::Quotient(a, b) => {
                Some(value(b)).filter(|&b| b != 0).map_or(0, |b| floor_divide(value(a), b))
            }
            Node::Max(terms) => terms.iter().map(value).max().unwrap_or(0),
            Node::Select(cases) => {
                cases.iter().find(|case| value(&case.0) == 1).map_or(0, |case| value(&case.1))
            }
            Node::Element(index, options) => {
                options.get((value(index) - 1) as usize).map_or(0, value)
            }
        }
    }

    /// Bit `n` is the truth of a condition where each of `atoms` is as its bit of `n` says.
    fn truth_table(&self, term: Term, atoms: &[Lit]) -> u32 {
        const OF_ATOM: [u32; MAX_ATOMS] =
            [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];
        let of_lit = |lit: Lit| {
            let at = atoms.iter().position(|&atom| atom == lit.min(!lit)).unwrap_or(0);
            if atoms[at] == lit { OF_ATOM[at] } else { !OF_ATOM[at] }
        };
        match (term.kind(), self.as_node(term)) {
            (Kind::Lit(lit), _) => of_lit(lit),
            (Kind::Not(_), _) => !self.truth_table(!term, atoms),
            (_, Some(Node::And(parts))) => {
                parts.iter().fold(u32::MAX, |all, &part| all & self.truth_table(part, atoms))
            }
            (_, Some(&Node::Within(sum, least, most)))
                if let Some(Node::Sum(parts, constant)) = self.as_node(sum)
                    && self.depth(sum) == 1 =>
            {
                let totals = &mut [*constant; 1 << MAX_ATOMS][..1 << atoms.len()];
                for &(part, weight) in parts.iter() {
                    let table = self.truth_table(part, atoms);
                    for (row, total) in totals.iter_mut().enumerate() {
                        *total += weight * i64::from(table >> row & 1);
                    }
                }
                let holds = totals.iter().rev().map(|total| (least..=most).contains(total));
                holds.fold(0, |table, holds| table << 1 | u32::from(holds))
            }
            _ => (0..1 << atoms.len()).fold(0, |table, row: u32| {
                let leaf =
                    |leaf: Term| leaf.as_lit().is_some_and(|lit| of_lit(lit) >> row & 1 == 1);
                table | u32::from(self.evaluate(term, &|term| leaf(term).into()) == 1) << row
            }),
        }
    }

    /// Spells a small term as numbers, which are the same for the same function of other variables.
    fn form(&self, term: Term, vars: &[Var], form: &mut Vec<i64>) {
        let position = |var: Var| vars.iter().position(|&known| known == var).unwrap_or(0) as i64;
        let node = match term.kind() {
            Kind::Const(value) => return form.extend([0, value]),
            Kind::Lit(Lit { var, test, value }) => {
                return form.extend([1, position(var), test as i64, value.into()]);
            }
            Kind::Var(var) => return form.extend([2, position(var)]),
            Kind::Not(_) => {
                form.push(3);
                return self.form(!term, vars, form);
            }
            Kind::Node(id) => self.node(id),
        };
        match node {
            Node::And(_) => form.push(4),
            Node::Within(_, least, most) => form.extend([5, *least, *most]),
            Node::Relation(_, table) => form.extend([6, *table as i64]),
            Node::Distinct(_) => form.push(7),
            Node::Opaque(index) => form.extend([8, *index as i64]),
            Node::Sum(terms, constant) => {
                form.extend([9, *constant, terms.len() as i64]);
                form.extend(terms.iter().map(|term| term.1));
            }
            Node::Product(_) => form.push(10),
            Node::Quotient(..) => form.push(11),
            Node::Max(_) => form.push(12),
            Node::Select(_) => form.push(13),
            Node::Element(..) => form.push(14),
        }
        node.each_child(|child| self.form(child, vars, form));
        form.push(-1);
    }

    /// The different results of `key` on the leaves of a small term, if there are at most `most`
    /// and it refuses none.
    fn leaves<T: PartialEq>(
        &self,
        term: Term,
        most: usize,
        key: impl Fn(Term) -> Option<T>,
    ) -> Option<SmallVec<[T; 5]>> {
        if self.size(term) > MAX_SIZE {
            return None;
        }
        let mut found = SmallVec::new();
        let mut take = |leaf: Term| {
            let Some(key) = key(leaf) else { return false };
            if !found.contains(&key) {
                found.push(key);
            }
            found.len() <= most
        };
        self.all_leaves(term, &mut take).then_some(found)
    }

    fn all_leaves(&self, term: Term, test: &mut impl FnMut(Term) -> bool) -> bool {
        let Some(id) = term.node_id() else { return term.as_constant().is_some() || test(term) };
        let mut all = true;
        self.node(id).each_child(|child| all = all && self.all_leaves(child, test));
        all
    }

    /// The variables of a small term, if they are few and have at most `rows` combinations.
    pub(crate) fn support(
        &self,
        term: Term,
        most: usize,
        rows: usize,
    ) -> Option<SmallVec<[Var; 5]>> {
        let mut vars = self.leaves(term, most, |leaf| match leaf.kind() {
            Kind::Lit(Lit { var, .. }) | Kind::Var(var) => Some(var),
            _ => None,
        })?;
        vars.sort_unstable();
        let combinations =
            vars.iter().map(|&var| self.range(var).size_hint().0).fold(1, usize::saturating_mul);
        (combinations <= rows).then_some(vars)
    }

    pub(crate) fn range(&self, var: Var) -> RangeInclusive<i32> {
        self.model.variable(var).low..=self.model.variable(var).high
    }

    /// Visits each combination of values of `vars`, in rising order, with the term's value there.
    pub(crate) fn tabulate(&self, term: Term, vars: &[Var], mut visit: impl FnMut(&[i32], i64)) {
        let mut row: SmallVec<[i32; 5]> =
            vars.iter().map(|&var| *self.range(var).start()).collect();
        loop {
            let of = |var: Var| vars.iter().position(|&known| known == var).map_or(0, |at| row[at]);
            let value = self.evaluate(term, &|leaf| match leaf.kind() {
                Kind::Lit(lit) => lit.allows(of(lit.var)).into(),
                Kind::Var(var) => of(var).into(),
                _ => 0,
            });
            visit(&row, value);
            let Some(at) = (0..vars.len()).rfind(|&at| row[at] < *self.range(vars[at]).end())
            else {
                return;
            };
            row[at] += 1;
            (at + 1..vars.len()).for_each(|later| row[later] = *self.range(vars[later]).start());
        }
    }
}

/// What has been worked out for formulas of each form. A rule makes the same few again and again,
/// on one board and on the next.
#[derive(Default)]
pub(in crate::ground) struct Tabulated {
    /// By the number of statements and the truth table: the shortest settings that it rules out.
    refusals: FxHashMap<(usize, u32), Arc<[Setting]>>,
    /// By [`Terms::form`].
    rows: FxHashMap<Vec<i64>, Arc<Rows>>,
}

impl Tabulated {
    /// What may serve the next board. A form knows a hook's table only by its position in `terms`.
    pub(in crate::ground) fn for_next(self, terms: &Terms) -> Self {
        let is_lasting =
            terms.tables.is_empty() && self.rows.len() + self.refusals.len() <= KEPT_FORMS;
        if is_lasting { self } else { Self::default() }
    }
}

/// A formula by its rows.
struct Rows {
    count: usize,
    posted_as: Posting,
}

enum Posting {
    /// For each value of the one variable, whether it holds.
    Values(Vec<bool>),
    /// Clauses in which `Var(n)` stands for the variable at position `n`.
    Clauses(Vec<SmallVec<[Lit; 2]>>),
    /// The combinations that hold.
    Table(Arc<Vec<Vec<i32>>>),
}

impl Rows {
    fn new(terms: &Terms, term: Term, vars: &[Var]) -> Self {
        let (mut allowed, mut holds) = (Vec::new(), Vec::new());
        terms.tabulate(term, vars, |row, value| {
            holds.push(value == 1);
            if value == 1 && !(1..=2).contains(&vars.len()) {
                allowed.push(row.to_vec());
            }
        });
        let count = holds.len();
        let posted_as = match *vars {
            [_] => Posting::Values(holds),
            [x, y] => Posting::Clauses(pair_clauses(terms.range(x), terms.range(y), &holds)),
            _ if (1..=MAX_ATOMS).contains(&vars.len())
                && vars.iter().all(|&var| terms.range(var).size_hint().0 == 2) =>
            {
                Posting::Clauses(two_valued_clauses(terms, vars, &holds))
            }
            _ => Posting::Table(Arc::new(allowed)),
        };
        Self { count, posted_as }
    }
}

/// Variables of two values are as good as statements.
fn two_valued_clauses(terms: &Terms, vars: &[Var], holds: &[bool]) -> Vec<SmallVec<[Lit; 2]>> {
    let table = holds.iter().rev().fold(0, |table, &holds| table << 1 | u32::from(holds));
    let clause = |&(fixed, values): &Setting| {
        let bits = (0..vars.len()).map(|at| (at, vars.len() - 1 - at));
        let other = |(at, bit): (usize, usize)| {
            Var(at as u32).is_not(terms.range(vars[at]).start() + (values >> bit & 1) as i32)
        };
        bits.filter(|(_, bit)| fixed >> bit & 1 == 1).map(other).collect()
    };
    refusals(vars.len(), table).iter().map(clause).collect()
}

/// Sparse refusals become conflicts, which the bit-parallel core and chains understand. Dense
/// ones become "this value needs one of those", which prunes before either is settled.
fn pair_clauses(
    xs: RangeInclusive<i32>,
    ys: RangeInclusive<i32>,
    holds: &[bool],
) -> Vec<SmallVec<[Lit; 2]>> {
    let (x, y, width) = (Var(0), Var(1), ys.size_hint().0);
    let allows =
        |a: i32, b: i32| holds[(a - xs.start()) as usize * width + (b - ys.start()) as usize];
    let is_sparse = holds.iter().filter(|&&holds| !holds).count() * 4 <= holds.len().max(24);
    let mut clauses = Vec::new();
    for a in xs.clone() {
        if is_sparse {
            let refused = ys.clone().filter(|&b| !allows(a, b));
            clauses.extend(refused.map(|b| [x.is_not(a), y.is_not(b)].into()));
        } else if !ys.clone().all(|b| allows(a, b)) {
            let partners = ys.clone().filter(|&b| allows(a, b)).map(|b| y.is(b));
            clauses.push(partners.chain([x.is_not(a)]).collect());
        }
    }
    for b in ys.clone().filter(|&b| !is_sparse && !xs.clone().all(|a| allows(a, b))) {
        let partners = xs.clone().filter(|&a| allows(a, b)).map(|a| x.is(a));
        clauses.push(partners.chain([y.is_not(b)]).collect());
    }
    clauses
}

/// Which statements are fixed, and their values, as bits.
type Setting = (u32, u32);

/// Each shortest setting that no row of the table agrees with.
fn refusals(statements: usize, table: u32) -> Arc<[Setting]> {
    let rows = 1_u32 << statements;
    let is_ruled_out = |fixed: u32, values: u32| {
        (0..rows).all(|row| table >> row & 1 == 0 || (row ^ values) & fixed != 0)
    };
    let is_shortest = |&(fixed, values): &(u32, u32)| {
        let mut members = (0..statements).filter(|at| fixed >> at & 1 == 1);
        is_ruled_out(fixed, values) && members.all(|at| !is_ruled_out(fixed ^ 1 << at, values))
    };
    let settings =
        |fixed: u32| (0..=fixed).filter(move |v| v & !fixed == 0).map(move |v| (fixed, v));
    (0..rows).flat_map(settings).filter(is_shortest).collect()
}

impl Lowering<'_> {
    /// Posts a formula over a few statements as all its shortest clauses, if it is one.
    pub(super) fn try_clauses(&mut self, term: Term, unless: &[Lit]) -> Lowered<bool> {
        let atom = |leaf: Term| leaf.as_lit().map(|lit| lit.min(!lit));
        let Some(mut atoms) = self.terms.leaves(term, MAX_ATOMS, atom) else { return Ok(false) };
        atoms.sort_unstable();
        let table = self.terms.truth_table(term, &atoms) & u32::MAX >> (32 - (1 << atoms.len()));
        self.meter.spend(4 << atoms.len())?;
        let known = self.tabulated.refusals.entry((atoms.len(), table));
        for &(fixed, values) in known.or_insert_with(|| refusals(atoms.len(), table)).clone().iter()
        {
            let members = (0..atoms.len()).filter(|at| fixed >> at & 1 == 1);
            let lits = members.map(|at| if values >> at & 1 == 1 { !atoms[at] } else { atoms[at] });
            self.clause(lits, unless)?;
        }
        Ok(true)
    }

    /// Posts a formula by its rows, if it has at most `most` variables and few combinations.
    pub(super) fn try_rows(&mut self, term: Term, most: usize, unless: &[Lit]) -> Lowered<bool> {
        let Some(vars) = self.terms.support(term, most, MAX_ROWS) else { return Ok(false) };
        self.rows(term, &vars, unless)?;
        Ok(true)
    }

    pub(super) fn rows(&mut self, term: Term, vars: &[Var], unless: &[Lit]) -> Lowered<()> {
        let ranges = vars.iter().map(|&var| self.terms.bounds(Term::from(var)));
        let mut form = Vec::with_capacity(64);
        form.push(vars.len() as i64);
        form.extend(ranges.flat_map(<[i64; 2]>::from));
        self.terms.form(term, vars, &mut form);
        let tabulate = || Arc::new(Rows::new(&self.terms, term, vars));
        let rows = self.tabulated.rows.entry(form).or_insert_with(tabulate).clone();
        self.meter.spend(rows.count as u64)?;
        match &rows.posted_as {
            Posting::Values(holds) => {
                let x = vars[0];
                let values = || self.terms.range(x).zip(holds);
                let allowed: Vec<Lit> =
                    values().filter(|(_, holds)| **holds).map(|(v, _)| x.is(v)).collect();
                let refused: Vec<Lit> =
                    values().filter(|(_, holds)| !**holds).map(|(v, _)| x.is_not(v)).collect();
                if !unless.is_empty() && !refused.is_empty() {
                    self.clause(allowed, unless)?;
                }
                refused.into_iter().try_for_each(|lit| self.clause([lit], unless))
            }
            Posting::Clauses(clauses) => clauses.iter().try_for_each(|clause| {
                self.clause(
                    clause.iter().map(|&lit| Lit { var: vars[lit.var.index()], ..lit }),
                    unless,
                )
            }),
            Posting::Table(rows) => {
                self.post(Arc::new(Table { vars: vars.to_vec(), rows: rows.clone() }), unless)
            }
        }
    }

    /// Posts alternatives that each settle the same variables as a table, if that is what they are.
    pub(super) fn try_alternatives(&mut self, options: &[Term], unless: &[Lit]) -> Lowered<bool> {
        let (mut vars, mut rows): (Vec<Var>, Vec<Vec<i32>>) = (Vec::new(), Vec::new());
        for &option in options {
            let Some(Node::And(parts)) = self.terms.as_node(option) else { return Ok(false) };
            let settings: Option<Vec<(Var, i32)>> =
                parts.iter().map(|&part| self.setting(part)).collect();
            let Some((settled, row)) =
                settings.map(|s| s.into_iter().unzip::<_, _, Vec<_>, Vec<_>>())
            else {
                return Ok(false);
            };
            if rows.is_empty() {
                vars = settled;
            } else if settled != vars {
                return Ok(false);
            }
            rows.push(row);
        }
        self.meter.grow(rows.len() * vars.len())?;
        self.post(Arc::new(Table { vars, rows: Arc::new(rows) }), unless)?;
        Ok(true)
    }

    /// The one value that a statement leaves its variable.
    fn setting(&self, term: Term) -> Option<(Var, i32)> {
        let lit = term.as_lit()?;
        let (low, high) = self.terms.range(lit.var).into_inner();
        if lit == lit.var.is(lit.value) {
            Some((lit.var, lit.value))
        } else {
            (high - low == 1).then(|| (lit.var, if lit.allows(low) { low } else { high }))
        }
    }
}
