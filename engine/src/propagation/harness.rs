//! Judges propagators against brute force on small models.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Justification, Network, Source};
use crate::budget::Budget;
use crate::kernel::Constraint;
use crate::model::{Assignment, Lit, Model, Origin, Role, Var, Variable};
use crate::search::learning;
use crate::search::testing::{self, Random, random_lit_about, seeded, sought};

const DIVES: usize = 12;

/// Adds a sought number.
pub(crate) fn number(model: &mut Model, low: i32, high: i32) -> Var {
    model.add_variable(Variable::number(low, high, sought(model.var_count())))
}

/// Adds a sought flag.
pub(crate) fn flag(model: &mut Model) -> Lit {
    model.add_variable(Variable::flag(sought(model.var_count()))).is(1)
}

/// Checks a model of a few thousand assignments at most, as it is and with its constraints under
/// a guard: the search finds exactly its solutions, and on random dives every pruning and failure
/// has a reason that held before it and that no solution contradicts.
pub(crate) fn judge(model: &Model, seed: u64) {
    let mut rng = seeded(seed);
    judge_as_it_is(model, &mut rng);
    let mut guarded = Model::default();
    for (_, &variable) in model.variables().skip(1) {
        guarded.add_variable(variable);
    }
    let guard = flag(&mut guarded);
    for posted in model.constraints().filter(|posted| posted.guard == Lit::TRUE) {
        guarded.post(posted.constraint.clone(), guard, Origin(0));
    }
    judge_as_it_is(&guarded, &mut rng);
}

/// Judges many constraints, each made over a few random variables, of which one may be wide, or a
/// helper whose atoms are made as they are needed.
pub(crate) fn judge_random<C: Constraint>(make: impl Fn(&mut Random, &Model) -> C) {
    for seed in 0..250 {
        let mut random = seeded(seed);
        let mut model = Model::default();
        let wide = seed % 4 == 0 || seed % 8 == 1;
        if seed % 4 == 0 {
            number(&mut model, -20, 46);
        } else if wide {
            model.add_variable(Variable::number(-8, 14, Role::Helper));
        }
        for _ in 0..random.random_range(1..if wide { 3 } else { 5 }) {
            let low = random.random_range(-2..=1);
            number(&mut model, low, low + random.random_range(0..5));
        }
        model.post(Arc::new(make(&mut random, &model)), Lit::TRUE, Origin(0));
        judge(&model, seed);
    }
}

/// Every assignment of every variable that the model allows.
fn all_assignments(model: &Model) -> Vec<Assignment> {
    let mut values = Assignment(model.variables().map(|(_, v)| v.low).collect());
    let mut found = Vec::new();
    loop {
        if model.holds(&values) {
            found.push(values.clone());
        }
        let Some((var, _)) = model.variables().find(|&(var, v)| values.value(var) < v.high) else {
            return found;
        };
        for (earlier, variable) in model.variables().take(var.index()) {
            values.0[earlier.index()] = variable.low;
        }
        values.0[var.index()] += 1;
    }
}

fn judge_as_it_is(model: &Model, rng: &mut Random) {
    let solutions = all_assignments(model);
    let budget = Budget::default();
    let mut network = Network::new(model, &budget).unwrap();
    judge_reasons(&mut network, 0, model, &solutions);
    for _ in 0..DIVES {
        let mut marks = vec![(network.level(), network.domains().time())];
        while network.is_consistent() {
            let is_open = |var: &Var| network.domains().value(*var).is_none();
            let open: Vec<Var> = model.variables().map(|(var, _)| var).filter(is_open).collect();
            let Some(&var) = open.choose(rng) else {
                let values = model.variables().map(|(var, _)| network.domains().low(var));
                let values = Assignment(values.collect());
                assert!(model.holds(&values), "{values:?} passes but breaks {model:?}");
                break;
            };
            marks.push((network.level(), network.domains().time()));
            network.push(random_lit_about(rng, model, var), &budget).unwrap();
        }
        // Reasons are asked for late, as conflict analysis asks.
        judge_reasons(&mut network, marks[0].1, model, &solutions);
        let level = if rng.random_bool(0.6) { 0 } else { marks.choose(rng).unwrap().0 };
        network.pop_to(level);
    }

    testing::judge(model, &[], learning::solve);
}

fn judge_reasons(network: &mut Network, time: usize, model: &Model, solutions: &[Assignment]) {
    let check = |network: &Network, lit: Lit, why: Justification, time: usize| {
        for &premise in &why.premises {
            let domains = network.domains();
            let earlier = domains.is_true(premise) && domains.since(premise) <= time;
            assert!(earlier, "{premise:?} did not hold before {lit:?} in {model:?}");
        }
        if why.source != Source::Assumed {
            let against = solutions.iter().find(|values| {
                !values.holds(lit) && why.premises.iter().all(|&premise| values.holds(premise))
            });
            assert!(against.is_none(), "{against:?} refutes {why:?} for {lit:?} in {model:?}");
        }
    };

    let lits: Vec<Lit> = network.trail_since(time).collect();
    for (time, lit) in (time.max(1)..).zip(lits) {
        let why = network.why(lit);
        check(network, lit, why, time);
    }

    if let Some(why) = network.why_conflict() {
        check(network, Lit::FALSE, why, usize::MAX);
    }
}
