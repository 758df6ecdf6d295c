//! Calls of constraint plugins, whose arguments are converted to the shapes that they ask for.

use std::sync::Arc;

use cluework_engine::constraints::{Argument, Constraint, ConstraintPlugin, Shape};
use cluework_engine::geometry::Place;
use cluework_engine::model::{Assignment, Lit, Var};
use cluework_language::Span;

use super::Evaluator;
use crate::IndexSet;
use crate::term::{Opaque, Term};
use crate::value::Value;
use crate::{Outcome, fault};

impl Evaluator<'_> {
    /// The condition that a plugin's constraint holds of these values.
    pub(super) fn plugin(
        &mut self,
        plugin: &dyn ConstraintPlugin,
        values: &[Value],
        span: Span,
    ) -> Outcome<Value> {
        let mut nodes = IndexSet::default();
        let mut arguments = Vec::new();
        for (shape, value) in plugin.shapes().iter().zip(values) {
            arguments.push(self.plugin_argument(plugin, shape, value, &mut nodes)?);
        }

        let constraint = plugin.build(arguments).map_err(fault)?;
        Ok(self.one_sided(constraint, span))
    }

    /// Converts a value to a shape. `nodes` has the places of the last graph among the arguments.
    fn plugin_argument(
        &mut self,
        plugin: &dyn ConstraintPlugin,
        shape: &Shape,
        value: &Value,
        nodes: &mut IndexSet<Place>,
    ) -> Outcome<Argument> {
        Ok(match shape {
            Shape::Number => Argument::Number(value.number()?),
            Shape::Numbers => {
                let list = self.items(value)?;
                Argument::Numbers(list.sure()?.iter().map(Value::number).collect::<Outcome<_>>()?)
            }
            Shape::Vars => {
                let list = self.items(value)?;
                let vars = list.sure()?.iter().map(|item| self.variable(item));
                Argument::Vars(vars.collect::<Outcome<_>>()?)
            }
            Shape::Flags => Argument::Flags(self.flags(value)?),
            Shape::Graph => {
                let (graph, places) = self.graph(value, false, plugin.minds_lone_nodes())?;
                *nodes = places;
                Argument::Graph(graph)
            }
            Shape::Nodes => {
                let node = |place: Place| {
                    nodes
                        .get_index_of(&place)
                        .ok_or_else(|| fault(format!("{place} is not in the graph")))
                };
                let places = self.members(value)?.places()?;
                Argument::Nodes(places.into_iter().map(node).collect::<Outcome<_>>()?)
            }
        })
    }

    /// A condition that can be required but not denied, unless the board already decides it.
    pub(super) fn one_sided(&mut self, constraint: Arc<dyn Constraint>, span: Span) -> Value {
        if constraint.vars().iter().all(|&var| var == Var::ONE) {
            return Value::Flag(constraint.holds(&Assignment(vec![1])));
        }
        Value::Condition(self.lowering.terms.opaque(Opaque { constraint, opposite: None, span }))
    }

    /// A variable for a number, in which `none` counts as 0.
    fn variable(&mut self, value: &Value) -> Outcome<Var> {
        let (present, number) = self.numeric(value)?;
        let term = self.lowering.terms.either(present, number, Term::constant(0));
        self.lowering.var(term)
    }

    fn flags(&mut self, value: &Value) -> Outcome<Vec<Lit>> {
        let list = self.items(value)?;
        list.entries()
            .map(|(guard, item)| {
                let truth = self.truth(item)?;
                let both = self.lowering.terms.both(guard, truth);
                self.lowering.lit(both)
            })
            .collect()
    }
}
