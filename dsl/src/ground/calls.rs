//! Calls of definitions, hooks and plugins.

use std::sync::{Arc, Mutex};

use cluework_engine::budget::Budget;
use cluework_engine::constraints::{Argument, Constraint, ConstraintPlugin, Shape};
use cluework_engine::geometry::Place;
use cluework_engine::model::{Assignment, Lit, Var};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::term::{Node, Opaque, Term};
use super::value::Value;
use super::{Evaluator, Outcome, fault};
use crate::hooks::Hooks;
use crate::syntax::{Binding, Call, Span};
use crate::{Datum, Error};

/// The most combinations of values that a hook is tabulated for.
const MAX_COMBINATIONS: usize = 100_000;

/// Where a hook that runs during search leaves its first error.
pub(super) type HookFault = Arc<Mutex<Option<Error>>>;

#[derive(Default)]
pub(super) struct HookTables {
    /// For a hook and its arguments, each result with the table of the rows that give it.
    results: FxHashMap<(SmolStr, Template), Vec<(Datum, usize)>>,
    pub fault: HookFault,
}

/// A value with holes for variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Template {
    Known(Datum),
    /// The `usize`th variable, its least code, and what each code from there stands for.
    Hole(usize, i32, Arc<[Datum]>),
    /// Items, each with whether it is there.
    List(Vec<(Template, Template)>),
}

impl Template {
    pub(super) fn fill(&self, row: &[i32]) -> Datum {
        match self {
            Self::Known(datum) => datum.clone(),
            Self::Hole(var, low, values) => values[(row[*var] - low) as usize].clone(),
            Self::List(entries) => {
                let present = entries.iter().filter(|(guard, _)| guard.fill(row).is_yes());
                Datum::List(present.map(|(_, item)| item.fill(row)).collect())
            }
        }
    }
}

/// A hook that is asked only once its variables have values.
struct Judged {
    hooks: Hooks,
    name: SmolStr,
    vars: Vec<Var>,
    arguments: Template,
    wanted: bool,
    fault: HookFault,
}

impl std::fmt::Debug for Judged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}({:?}) == {}", self.name, self.vars, self.wanted)
    }
}

fn call_filled(
    hooks: &Hooks,
    name: &str,
    arguments: &Template,
    row: &[i32],
    budget: &Budget,
) -> Outcome<Datum> {
    let Datum::List(arguments) = arguments.fill(row) else { unreachable!("arguments are a list") };
    hooks.call(name, &arguments, budget)
}

impl Constraint for Judged {
    fn name(&self) -> &str {
        &self.name
    }

    fn vars(&self) -> Vec<Var> {
        self.vars.clone()
    }

    /// After an error it accepts everything, so that search ends soon and the error is seen.
    fn holds(&self, values: &Assignment) -> bool {
        let mut slot = self.fault.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if slot.is_some() {
            return true;
        }
        let row: Vec<i32> = self.vars.iter().map(|&var| values.value(var)).collect();
        let error =
            match call_filled(&self.hooks, &self.name, &self.arguments, &row, &Budget::default()) {
                Ok(Datum::Flag(answer)) => return answer == self.wanted,
                Ok(other) => self.hooks.error(
                    &self.name,
                    format!("a hook on so many unknowns must answer true or false, not {other}"),
                ),
                Err(error) => error,
            };
        *slot = Some(error);
        true
    }
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Outcome<Value> {
        match &call.arguments[..] {
            [list]
                if let Binding::Builtin(builtin) = call.callee
                    && let Some(tally) = builtin.tally() =>
            {
                tally.of_argument(self, &list.value)
            }
            [only] => match &self.eval(&only.value) {
                Ok(only) => self.call_with(call, std::slice::from_ref(only), span),
                Err(error) => Err(error.clone()),
            },
            [a, b] => {
                let arguments = [self.eval(&a.value)?, self.eval(&b.value)?];
                self.call_with(call, &arguments, span)
            }
            many => {
                let arguments: Outcome<Vec<_>> = many.iter().map(|a| self.eval(&a.value)).collect();
                self.call_with(call, &arguments?, span)
            }
        }
    }

    fn call_with(&mut self, call: &Call, arguments: &[Value], span: Span) -> Outcome<Value> {
        let name = &call.name.text;
        match call.callee {
            Binding::Define(define) => self.apply(&Value::Define(define), arguments, span),
            Binding::Hook => self.hook(name, arguments, span),
            Binding::Builtin(builtin) => builtin.call(self, arguments, span),
            _ => match self.rules.registry.get::<dyn ConstraintPlugin>(name) {
                Some(plugin) if plugin.shapes().len() == arguments.len() => {
                    self.plugin(&*plugin, arguments, span)
                }
                _ => Err(fault(format!("there is no function `{name}` with these arguments"))),
            },
        }
    }

    /// Calls a definition or a hook that was passed as a value.
    pub(super) fn apply(
        &mut self,
        function: &Value,
        arguments: &[Value],
        span: Span,
    ) -> Outcome<Value> {
        let rules = self.rules;
        let name = match function {
            Value::Define(define) if rules.defines[*define].parameters.len() == arguments.len() => {
                return self.remembered(*define, arguments);
            }
            Value::Hook(name)
                if rules.hooks.arities(name).any(|arity| arity == arguments.len()) =>
            {
                return self.hook(name, arguments, span);
            }
            Value::Define(define) => &rules.defines[*define].name.text,
            Value::Hook(name) => name,
            _ => return Err(function.is_not("the name of a definition or a hook")),
        };
        Err(fault(format!("`{name}` must take {} arguments here", arguments.len())))
    }

    /// A value as a template over `vars`, which grows as it needs.
    pub(super) fn template(&mut self, value: &Value, vars: &mut Vec<Var>) -> Outcome<Template> {
        if let Some(datum) = value.known() {
            return Ok(Template::Known(datum));
        }
        if !matches!(value, Value::Condition(_) | Value::Amount(_) | Value::Cases(_)) {
            let list = self.items(value)?;
            let entries = list.entries().map(|(guard, item)| {
                Ok((self.template(&Value::condition(guard), vars)?, self.template(item, vars)?))
            });
            return entries.collect::<Outcome<_>>().map(Template::List);
        }
        let (var, values) = self.coded(value)?;
        let hole = vars.iter().position(|&known| known == var).unwrap_or(vars.len());
        vars.extend((hole == vars.len()).then_some(var));
        Ok(Template::Hole(hole, *self.out.terms.range(var).start(), values.into()))
    }

    /// A variable that settles a value, and the value for each of its codes in order.
    fn coded(&mut self, value: &Value) -> Outcome<(Var, Vec<Datum>)> {
        let (var, flags) = match *value {
            Value::Amount(term) => (self.out.var(term)?, None),
            Value::Condition(term) => {
                let lit = self.out.lit(term)?;
                (lit.var, Some(lit))
            }
            _ => return self.coded_cases(value),
        };
        self.out.meter.list(self.out.terms.range(var).size_hint().0)?;
        let meaning = |code: i32| {
            flags.map_or(Datum::Number(code.into()), |lit| Datum::Flag(lit.allows(code)))
        };
        Ok((var, self.out.terms.range(var).map(meaning).collect()))
    }

    fn coded_cases(&mut self, value: &Value) -> Outcome<(Var, Vec<Datum>)> {
        let cases = match self.for_each_case(value, &mut |_, case| Ok(case.clone()))? {
            Value::Cases(cases) => cases,
            Value::Condition(term) => return self.coded(&Value::Condition(term)),
            only => return Ok((Var::ONE, vec![only.datum()?])),
        };
        let position = self.out.terms.select(
            (0..).zip(cases.iter()).map(|(at, case)| (case.0, Term::constant(at))).collect(),
        );
        let mut positions = Vec::new();
        let var = if let Some(&[var]) = self.out.terms.support(position, 1, 1024).as_deref() {
            self.out.terms.tabulate(position, &[var], |_, at| positions.push(at as usize));
            var
        } else {
            positions.extend(0..cases.len());
            self.out.var(position)?
        };
        Ok((var, positions.into_iter().map(|at| cases[at].1.datum()).collect::<Outcome<_>>()?))
    }

    fn hook(&mut self, name: &SmolStr, arguments: &[Value], span: Span) -> Outcome<Value> {
        let mut vars = Vec::new();
        let template = self.template(&Value::list(arguments.iter().cloned()), &mut vars)?;
        let ranges: Vec<_> = vars.iter().map(|&var| self.out.terms.range(var)).collect();
        let combinations =
            ranges.iter().map(|range| range.size_hint().0).fold(1, usize::saturating_mul);
        if combinations > MAX_COMBINATIONS {
            let judged = |wanted| -> Arc<dyn Constraint> {
                let (hooks, fault) = (self.rules.hooks.clone(), self.hook_tables.fault.clone());
                Arc::new(Judged {
                    hooks,
                    name: name.clone(),
                    vars: vars.clone(),
                    arguments: template.clone(),
                    wanted,
                    fault,
                })
            };
            let opaque = Opaque { constraint: judged(true), opposite: Some(judged(false)), span };
            return Ok(Value::Condition(self.out.terms.opaque(opaque)));
        }
        let key = (name.clone(), template);
        if !self.hook_tables.results.contains_key(&key) {
            let results = self.tabulate_hook(name, &key.1, &ranges, combinations)?;
            self.hook_tables.results.insert(key.clone(), results);
        }
        let results = self.hook_tables.results[&key].clone();
        let mut relation =
            |table: usize| self.out.terms.intern(Node::Relation(vars[..].into(), table));
        match &results[..] {
            [(only, _)] => Ok(only.into()),
            [(Datum::Flag(true), table), (Datum::Flag(false), _)]
            | [(Datum::Flag(false), _), (Datum::Flag(true), table)] => {
                Ok(Value::Condition(relation(*table)))
            }
            _ => {
                let cases: Vec<_> = results
                    .iter()
                    .map(|(result, table)| (relation(*table), result.into()))
                    .collect();
                self.choose(cases)
            }
        }
    }

    fn tabulate_hook(
        &mut self,
        name: &str,
        arguments: &Template,
        ranges: &[std::ops::RangeInclusive<i32>],
        combinations: usize,
    ) -> Outcome<Vec<(Datum, usize)>> {
        let mut rows: IndexMap<Datum, Vec<Vec<i32>>> = IndexMap::new();
        for mut rest in 0..combinations {
            let mut row = vec![0; ranges.len()];
            for (code, range) in row.iter_mut().zip(ranges).rev() {
                *code = range.start() + (rest % range.size_hint().0) as i32;
                rest /= range.size_hint().0;
            }
            let result =
                call_filled(&self.rules.hooks, name, arguments, &row, self.out.meter.budget());
            let result = result.map_err(|error| {
                if let Error::Spent(spent) = error { self.out.meter.error(spent) } else { error }
            })?;
            rows.entry(result).or_default().push(row);
        }
        self.out.meter.grow(combinations * ranges.len())?;
        let tables = &mut self.out.terms.tables;
        Ok(rows
            .into_iter()
            .map(|(result, rows)| {
                tables.push(Arc::new(rows));
                (result, tables.len() - 1)
            })
            .collect())
    }

    fn plugin(
        &mut self,
        plugin: &dyn ConstraintPlugin,
        values: &[Value],
        span: Span,
    ) -> Outcome<Value> {
        let mut nodes: indexmap::IndexSet<Place> = Default::default();
        let mut arguments = Vec::new();
        for (shape, value) in plugin.shapes().iter().zip(values) {
            arguments.push(match shape {
                Shape::Number => Argument::Number(value.number()?),
                Shape::Numbers => Argument::Numbers(
                    self.items(value)?.sure()?.iter().map(Value::number).collect::<Outcome<_>>()?,
                ),
                Shape::Vars => Argument::Vars(
                    self.items(value)?
                        .sure()?
                        .iter()
                        .map(|item| self.variable(item))
                        .collect::<Outcome<_>>()?,
                ),
                Shape::Flags => Argument::Flags(self.flags(value)?),
                Shape::Graph => {
                    let (graph, places) = self.graph(value)?;
                    nodes = places;
                    Argument::Graph(graph)
                }
                Shape::Nodes => {
                    let node = |place: Place| {
                        nodes
                            .get_index_of(&place)
                            .ok_or_else(|| fault(format!("{place} is not in the graph")))
                    };
                    Argument::Nodes(
                        self.members(value)?
                            .places()?
                            .into_iter()
                            .map(node)
                            .collect::<Outcome<_>>()?,
                    )
                }
            });
        }
        let constraint = plugin.build(arguments).map_err(fault)?;
        Ok(self.one_sided(constraint, span))
    }

    /// A condition that can be required but not denied, unless the board already decides it.
    pub(super) fn one_sided(&mut self, constraint: Arc<dyn Constraint>, span: Span) -> Value {
        if constraint.vars().iter().all(|&var| var == Var::ONE) {
            return Value::Flag(constraint.holds(&Assignment(vec![1])));
        }
        Value::Condition(self.out.terms.opaque(Opaque { constraint, opposite: None, span }))
    }

    /// A variable for a number, in which `none` counts as 0.
    fn variable(&mut self, value: &Value) -> Outcome<Var> {
        let (present, number) = self.numeric(value)?;
        let term = self.out.terms.either(present, number, Term::constant(0));
        self.out.var(term)
    }

    fn flags(&mut self, value: &Value) -> Outcome<Vec<Lit>> {
        let list = self.items(value)?;
        list.entries()
            .map(|(guard, item)| {
                let truth = self.truth(item)?;
                let both = self.out.terms.both(guard, truth);
                self.out.lit(both)
            })
            .collect()
    }
}
