//! Sends each call to its definition, builtin, hook or plugin.

use cluework_engine::constraints::ConstraintPlugin;
use cluework_language::Span;
use cluework_language::syntax::{Binding, Call};

use super::caches::Source;
use super::{Evaluator, builtins};
use crate::value::Value;
use crate::{Outcome, fault};

impl Evaluator<'_> {
    /// Evaluates a call. One or two arguments are kept on the stack.
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Outcome<Value> {
        match &call.arguments[..] {
            [list]
                if let Binding::Builtin(builtin) = call.callee
                    && let Some(tally) = builtins::tally(builtin) =>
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
            Binding::Builtin(builtin) => self.call_builtin(builtin, arguments, span),
            _ => match self.program.registry.get::<dyn ConstraintPlugin>(name) {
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
        let program = self.program;
        let name = match function {
            Value::Define(define)
                if program.defines[*define].parameters.len() == arguments.len() =>
            {
                let body = &program.defines[*define].body;
                let source = Source::Define(*define as u32);
                let is_geometry = program.staging.defines_geometry(*define);
                return self.once(source, is_geometry, arguments, |this| {
                    this.with_locals(arguments, |this| this.eval(body))
                });
            }
            Value::Hook(name)
                if program.hooks.arities(name).any(|arity| arity == arguments.len()) =>
            {
                return self.hook(name, arguments, span);
            }
            Value::Define(define) => &program.defines[*define].name.text,
            Value::Hook(name) => name,
            _ => return Err(function.is_not("the name of a definition or a hook")),
        };
        Err(fault(format!("`{name}` must take {} arguments here", arguments.len())))
    }
}
