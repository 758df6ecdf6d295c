//! Orders layers, units and definitions by what they use, and finds those that use themselves.

use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::program::Program;
use crate::staging::{Global, Staging};
use crate::syntax::{Binder, Division, Layer, Name};

/// An edge from each declaration to those that it names.
type Uses = DiGraphMap<Global, ()>;

fn name(program: &Program, global: Global) -> &Name {
    match global {
        Global::Places(at) => &program.places[at].name,
        Global::Layer(at) => &program.layers[at].name,
        Global::Unit(at) => &program.units[at].name,
        Global::Define(at) => &program.defines[at].name,
    }
}

/// Every declaration, each after those that it uses. Each cycle among them is an error.
pub(super) fn order(program: &Program, errors: &mut Diagnostics) -> Vec<Global> {
    let globals = ((0..program.layers.len()).map(Global::Layer))
        .chain((0..program.places.len()).map(Global::Places))
        .chain((0..program.units.len()).map(Global::Unit))
        .chain((0..program.defines.len()).map(Global::Define));
    let mut uses = Uses::new();
    for global in globals {
        uses.add_node(global);
        for expr in program.expressions_of(&global.binding()) {
            expr.each_binding(&mut |binding| {
                if let Some(used) = Global::of(binding) {
                    uses.add_edge(global, used, ());
                }
            });
        }
    }

    let components = kosaraju_scc(&uses);
    for component in &components {
        let first = *component.iter().min().expect("a component has a member");
        if component.len() > 1 || uses.contains_edge(first, first) {
            errors.report(|| cycle(program, &uses, first));
        }
    }
    components.concat()
}

/// The error for a declaration that uses itself, with the shortest way round.
fn cycle(program: &Program, uses: &Uses, start: Global) -> Diagnostic {
    let closes = |at| uses.contains_edge(at, start);
    let (_, way) = astar(uses, start, closes, |_| 1, |_| 0).expect("it lies on a cycle");
    let names: Vec<&str> = way.iter().chain([&start]).map(|&at| &*name(program, at).text).collect();
    let message = format!("`{}` is defined by itself: {}", names[0], names.join(" → "));
    program.error(name(program, start).span, message)
}

/// Finds what reads the board, and what is geometry. `order` has each after those that it uses.
pub(super) fn staging(program: &Program, order: &[Global]) -> Staging {
    // A free division or a route is encoded to suit all its rules, so those share one stage.
    let is_stated = |layer: &Layer| {
        !layer.role.is_sought()
            || matches!(layer.division, Some(Division::Free))
            || layer.route.is_some()
    };
    let mut staging = Staging::default();
    for &global in order {
        let is_on_board = matches!(global, Global::Layer(at) if is_stated(&program.layers[at]));
        let expressions = program.expressions_of(&global.binding());
        if is_on_board || expressions.iter().any(|expr| staging.needs_board(expr)) {
            staging.on_board.insert(global);
        }
        let reading = expressions.iter().filter(|expr| !staging.find_geometry(expr)).count();
        if reading == 0 && !matches!(global, Global::Layer(_)) {
            staging.geometry.insert(global);
        }
    }

    let statements = program.requirements.iter().chain(&program.rules);
    for statement in statements.chain(program.patterns().map(|(_, claim)| claim)) {
        for expr in statement.binders.iter().flat_map(Binder::expressions).chain([&statement.body])
        {
            staging.find_geometry(expr);
        }
    }
    staging
}

/// The board's size and the ranges of parameters must be known before a board is read.
pub(super) fn check_sizes(program: &Program, errors: &mut Diagnostics) {
    let ranges = program.params.iter().filter_map(|param| param.allowed.as_ref());
    for expr in ranges.chain(program.grid.iter().flat_map(|grid| &grid.sides)) {
        if program.staging.needs_board(expr) {
            let message = "this may depend on parameters, but not on the board";
            errors.report(|| program.error(expr.span, message));
        }
    }
}
