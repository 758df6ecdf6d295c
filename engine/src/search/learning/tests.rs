use std::ops::ControlFlow;
use std::sync::Arc;

use batsat::{BasicSolver, SolverInterface, lbool};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::kernel::Constraint;
use crate::model::{Origin, Variable};
use crate::propagation::harness::{flag, judge, number};
use crate::search::testing::{
    self, Random, container, random_lit, random_lits, random_model, random_var, random_variables,
    seeded,
};

/// A constraint from outside the crate, which has nothing but its meaning.
#[derive(Debug)]
struct OddTotal(Vec<Var>);

impl Constraint for OddTotal {
    fn name(&self) -> &str {
        "odd total"
    }

    fn vars(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn holds(&self, values: &Assignment) -> bool {
        self.0.iter().map(|&var| values.value(var)).sum::<i32>() % 2 != 0
    }
}

/// Clauses and containers, and at times a wide variable and a guarded constraint among them.
fn any_model(rng: &mut Random) -> Model {
    if rng.random() {
        return random_model(rng);
    }
    let mut model = random_variables(rng, 2);
    number(&mut model, -3, 64);
    for _ in 0..rng.random_range(0..6) {
        model.add_clause([(); 3].map(|()| random_lit(rng, &model)), Origin(1));
    }

    if rng.random() {
        let members = random_lits(rng, &model, 8);
        let k = rng.random_range(1..4);
        model.add_container(container(members, k, rng.random()));
    }

    let odd = OddTotal(vec![random_var(rng, &model), random_var(rng, &model)]);
    model.post(Arc::new(odd), random_lit(rng, &model), Origin(3));
    model
}

#[test]
fn it_lists_what_the_plain_search_lists() {
    for seed in 0..400 {
        let mut rng = seeded(seed);
        let model = any_model(&mut rng);
        judge(&model, seed);
        testing::judge(&model, &random_lits(&mut rng, &model, 2), solve);
    }
}

#[test]
fn one_learner_answers_many_questions_and_its_cores_are_real() {
    let budget = Budget::default();
    for seed in 0..200 {
        let mut rng = seeded(seed);
        let mut model = any_model(&mut rng);
        let mut learner = Learner::new(&model, &budget).unwrap();
        for round in 0..12 {
            if round % 4 == 3 {
                let clause = random_lits(&mut rng, &model, 4);
                learner.require(&clause);
                model.add_clause(clause, Origin(4));
                learner = learner.clone();
                learner.randomise(round);
            }
            let assumptions = random_lits(&mut rng, &model, 4);
            match learner.solve(&assumptions, &budget).unwrap() {
                Answer::Found(values) => {
                    assert!(model.holds(&values) && assumptions.iter().all(|&a| values.holds(a)));
                }
                Answer::Refuted(core) => {
                    assert!(core.iter().all(|lit| assumptions.contains(lit)));
                    let mut refute = |values: &Assignment| panic!("{values:?} refutes {core:?}");
                    crate::search::plain::solve(&model, &core, &budget, &mut refute).unwrap();
                }
            }
        }
    }
}

#[test]
fn it_agrees_with_batsat_on_hard_random_clauses() {
    let mut satisfiable = 0;
    for seed in 0..12 {
        let mut rng = seeded(seed);
        let mut model = Model::default();
        let mut peer = BasicSolver::default();
        let flags: Vec<_> = (0..170).map(|_| (flag(&mut model), peer.new_var_default())).collect();
        for _ in 0..724 {
            let picks = (0..3).map(|_| (*flags.choose(&mut rng).unwrap(), rng.random()));
            let (ours, mut theirs): (Vec<_>, Vec<_>) = picks
                .map(|((lit, var), sign)| {
                    (if sign { lit } else { !lit }, batsat::Lit::new(var, sign))
                })
                .unzip();
            model.add_clause(ours, Origin(0));
            peer.add_clause_reuse(&mut theirs);
        }
        let budget = Budget::default();
        let answer = Learner::new(&model, &budget).unwrap().solve(&[], &budget).unwrap();
        let found = matches!(&answer, Answer::Found(values) if model.holds(values));
        assert_eq!(found, peer.solve_limited(&[]) == lbool::TRUE, "seed {seed}");
        satisfiable += usize::from(found);
    }

    assert!((1..12).contains(&satisfiable));
}

fn queens(size: i32) -> Model {
    let mut model = Model::default();
    let rows: Vec<Var> = (0..size).map(|_| number(&mut model, 0, size - 1)).collect();
    for (slope, start) in (-1..=1).flat_map(|slope| (-size..2 * size).map(move |s| (slope, s))) {
        let members = (0..).zip(&rows).map(|(row, var)| var.is(start + slope * row));
        model.add_container(container(members, 1, false));
    }
    model
}

fn count(model: &Model, budget: &Budget) -> Result<usize, Spent> {
    let mut count = 0;
    solve(model, &[], budget, &mut |_| {
        count += 1;
        ControlFlow::Continue(())
    })?;
    Ok(count)
}

#[test]
fn listing_needs_no_memory_for_each_solution() {
    let budget = Budget::default().with_memory(300_000);
    assert_eq!(count(&queens(10), &budget), Ok(724));
    let mut free = Model::default();
    for _ in 0..16 {
        _ = flag(&mut free);
    }
    assert_eq!(count(&free, &budget), Ok(1 << 16));
}

#[test]
fn spent_budgets_are_reported_and_the_learner_goes_on() {
    let model = queens(20);
    assert_eq!(count(&model, &Budget::default().with_work(100_000)), Err(Spent::Work));
    assert_eq!(count(&model, &Budget::default().with_memory(1000)), Err(Spent::Memory));
    let mut learner = Learner::new(&model, &Budget::default()).unwrap();
    let mut answers = (1..).map(|work| learner.solve(&[], &Budget::default().with_work(work * 50)));
    assert!(matches!(answers.find_map(Result::ok), Some(Answer::Found(v)) if model.holds(&v)));
}

#[test]
fn the_widest_ranges_cost_few_atoms() {
    let mut model = Model::default();
    let var = number(&mut model, -Variable::MAX_VALUE, Variable::MAX_VALUE);
    model.add_clause([var.is(-7), var.at_least(Variable::MAX_VALUE - 2)], Origin(0));
    assert_eq!(count(&model, &Budget::default().with_memory(100_000)), Ok(4));
}

#[test]
fn a_seed_decides_which_solution_comes_first() {
    let budget = Budget::default();
    let learner = Learner::new(&queens(8), &budget).unwrap();
    let draw = |seed| {
        let mut learner = learner.clone();
        learner.randomise(seed);
        match learner.solve(&[], &budget).unwrap() {
            Answer::Found(values) => values,
            Answer::Refuted(_) => panic!("eight queens fit"),
        }
    };
    assert_eq!(draw(1), draw(1));
    assert!((0..100).map(draw).collect::<std::collections::BTreeSet<_>>().len() > 45);
}

#[test]
fn dives_lose_no_solution_and_repeat_none() {
    for seed in 0..300 {
        let model = any_model(&mut seeded(seed));
        testing::judge(&model, &[], |model, _, budget, visit| {
            let mut learner = Learner::new(model, budget)?;
            let mut visited = None;
            for number in seed.. {
                learner.start_dive(number, visited.clone().unwrap_or_default());
                let limit = learner.schedule.conflicts();
                match learner.list(visited.is_none(), limit, budget, visit)? {
                    listing::ListingEnd::Done => break,
                    listing::ListingEnd::ConflictLimit(first) => visited = visited.or(first),
                }
                learner.end_dive();
            }
            Ok(())
        });
    }
}

/// The first guess leaves one pigeon too many, which no clauses refute in time.
#[test]
fn a_dive_escapes_from_a_bad_early_guess() {
    let mut model = Model::default();
    let escape = flag(&mut model);
    let pigeons: Vec<Vec<Lit>> =
        (0..=20).map(|_| (0..20).map(|_| flag(&mut model)).collect()).collect();
    for holes in &pigeons {
        model.add_clause(holes.iter().copied().chain([escape]), Origin(0));
    }
    for hole in 0..20 {
        model.add_container(container(pigeons.iter().map(|holes| holes[hole]), 1, false));
    }

    let budget = || Budget::default().with_work(20_000_000);
    let mut undived = Learner::new(&model, &budget()).unwrap();
    assert_eq!(undived.solve(&[], &budget()), Err(Spent::Work));

    let mut found = 0;
    let mut visit = |solution: &Assignment| {
        assert!(model.holds(solution));
        found += 1;
        if found == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    solve(&model, &[], &budget(), &mut visit).unwrap();
    assert_eq!(found, 2);
}
