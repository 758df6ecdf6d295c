//! Gives each name its meaning, and marks the expressions that need working out only once.

use cluework_engine::constraints::ConstraintPlugin;
use indexmap::IndexMap;
use smol_str::SmolStr;

use super::Checked;
use crate::ground::Builtin;
use crate::rules::{Layer, LayerForm};
use crate::syntax::{
    Binder, Binding, Call, Directive, DomainSpec, Expr, ExprKind, Name, ValuesSpec,
};
use crate::{Diagnostic, Rules};

pub(crate) struct Resolver<'r> {
    rules: &'r Rules,
    globals: IndexMap<&'r str, Binding>,
    locals: Vec<SmolStr>,
    /// The outermost local that the expression in hand has used.
    outermost: usize,
    /// Whether unknown names are left for someone else to judge.
    lenient: bool,
    memos: usize,
}

impl<'r> Resolver<'r> {
    pub(crate) fn new(rules: &'r Rules) -> Result<Self, Diagnostic> {
        let mut globals = IndexMap::new();
        globals.extend(
            rules.params.iter().enumerate().map(|(i, p)| (&*p.name.text, Binding::Param(i))),
        );
        globals.extend(rules.layers.iter().enumerate().map(|(i, l)| (l.name(), Binding::Layer(i))));
        globals.extend(rules.unit_kinds().enumerate().map(|(i, name)| (name, Binding::Unit(i))));
        globals.extend(
            rules.defines.iter().enumerate().map(|(i, d)| (&*d.name.text, Binding::Define(i))),
        );
        for domain in rules.layers.iter().flat_map(Layer::domains) {
            let ValuesSpec::Symbols(symbols) = &domain.values else { continue };
            for (name, _) in symbols {
                let binding = globals.entry(&*name.text).or_insert(Binding::Symbol);
                if !matches!(binding, Binding::Symbol) || Builtin::named(&name.text, 0).is_some() {
                    let message = format!("`{}` already names something else", name.text);
                    return Err(rules.error(name.span, message));
                }
            }
        }
        // A library may speak of what the files that use it declare.
        let lenient = rules.title.is_none();
        Ok(Self {
            rules,
            globals,
            locals: Vec::new(),
            outermost: usize::MAX,
            lenient,
            memos: rules.memos,
        })
    }

    /// How many expressions keep their value, for [`Rules::memos`].
    pub(crate) fn memos(&self) -> usize {
        self.memos
    }

    /// Resolves with further local names, whose values the evaluator is given in this order.
    pub(crate) fn within(
        &mut self,
        names: &[Name],
        inner: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let outer = self.locals.len();
        self.locals.extend(names.iter().map(|name| name.text.clone()));
        inner(self)?;
        self.locals.truncate(outer);
        Ok(())
    }

    /// Resolves a `for` list, and what stands inside it.
    pub(crate) fn looping(
        &mut self,
        binders: &mut [Binder],
        inner: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let outer = self.locals.len();
        for binder in binders {
            binder.sources.iter_mut().try_for_each(|source| self.expr(source))?;
            self.locals.extend(binder.pattern.iter().map(|name| name.text.clone()));
            for condition in
                [&mut binder.after, &mut binder.until, &mut binder.filter].into_iter().flatten()
            {
                self.expr(condition)?;
            }
        }
        inner(self)?;
        self.locals.truncate(outer);
        Ok(())
    }

    pub(super) fn layer(&mut self, layer: &mut Layer) -> Checked {
        match &mut layer.form {
            LayerForm::Places { domain, place, filter, .. } => {
                self.within(place.as_slice(), |this| {
                    this.domain(domain)?;
                    filter.iter_mut().try_for_each(|filter| this.expr(filter))
                })
            }
            LayerForm::Clues { fields, .. } => {
                fields.iter_mut().try_for_each(|(_, domain)| self.domain(domain))
            }
        }
    }

    fn domain(&mut self, domain: &mut DomainSpec) -> Checked {
        if let ValuesSpec::Among(values) = &mut domain.values { self.expr(values) } else { Ok(()) }
    }

    /// The calls of a directive, and the labels of their arguments, are its reader's to judge. So
    /// are unknown names, unless its arguments are ordinary expressions.
    pub(super) fn directive(&mut self, directive: &mut Directive) -> Checked {
        let ordinary = matches!(&*directive.keyword.text, "draw" | "generate")
            || !directive.binders.is_empty();
        let outer = self.lenient;
        self.lenient |= !ordinary;
        self.looping(&mut directive.binders, |this| {
            directive.items.iter_mut().try_for_each(|item| match &mut item.value.kind {
                ExprKind::Call(call) => this.arguments(call),
                ExprKind::Name(..) => Ok(()),
                _ => this.expr(&mut item.value),
            })
        })?;
        self.lenient = outer;
        Ok(())
    }

    fn arguments(&mut self, call: &mut Call) -> Checked {
        call.arguments.iter_mut().try_for_each(|argument| self.expr(&mut argument.value))
    }

    pub(crate) fn expr(&mut self, expr: &mut Expr) -> Checked {
        let outer = std::mem::replace(&mut self.outermost, usize::MAX);
        match &mut expr.kind {
            ExprKind::Decimal(_) if !self.lenient => {
                return Err(self.rules.error(expr.span, "rules work with whole numbers only"));
            }
            ExprKind::Constant(_) | ExprKind::Decimal(_) => {}
            ExprKind::Name(name, binding) => *binding = self.value(name)?,
            ExprKind::Call(call) => {
                call.callee = self.function(call)?;
                self.arguments(call)?;
            }
            ExprKind::Text(items) | ExprKind::List(items) => self.all(items)?,
            ExprKind::If(parts) => self.all(&mut **parts)?,
            ExprKind::Binary(_, parts) | ExprKind::Index(parts) => self.all(&mut **parts)?,
            ExprKind::Gather(binders, body)
            | ExprKind::Quantified(_, binders, body)
            | ExprKind::Let(binders, body) => {
                self.looping(binders, |this| this.expr(body))?;
            }
            ExprKind::Spread(_, place, body) => {
                self.within(std::slice::from_ref(place), |this| this.expr(body))?
            }
            ExprKind::Not(inner) | ExprKind::Negative(inner) | ExprKind::Member(inner, _) => {
                self.expr(inner)?
            }
        }
        if self.outermost >= self.locals.len() {
            expr.memo = Some(self.memos);
            self.memos += 1;
        }
        self.outermost = self.outermost.min(outer);
        Ok(())
    }

    fn all(&mut self, exprs: &mut [Expr]) -> Checked {
        exprs.iter_mut().try_for_each(|expr| self.expr(expr))
    }

    fn value(&mut self, name: &Name) -> Result<Binding, Diagnostic> {
        let text = name.text.as_str();
        if let Some(local) = self.locals.iter().rposition(|local| local == text) {
            self.outermost = local;
            return Ok(Binding::Local(local));
        }
        match (self.globals.get(text), Builtin::named(text, 0)) {
            (Some(global), _) => Ok(global.clone()),
            _ if self.rules.hooks.arities(text).next().is_some() => Ok(Binding::Hook),
            (_, Some(builtin)) if builtin.takes(0) => Ok(Binding::Builtin(builtin)),
            _ if self.lenient => Ok(Binding::Free),
            (_, Some(builtin)) => {
                let error = self.rules.error(name.span, format!("`{text}` needs arguments"));
                Err(error.with_help(format!("write `{}`", builtin.usage)))
            }
            _ if let Some((row, column)) =
                text.strip_prefix('r').and_then(|rest| rest.split_once('c'))
                && [row, column].iter().all(|digits| digits.parse::<u16>().is_ok()) =>
            {
                let error = self.rules.error(name.span, format!("nothing is called `{text}`"));
                Err(error.with_help(format!("write `cell({row}, {column})`")))
            }
            _ => {
                let constants =
                    Builtin::all().filter(|builtin| builtin.takes(0)).map(Builtin::name);
                let known =
                    self.locals.iter().map(SmolStr::as_str).chain(self.globals.keys().copied());
                let known: Vec<&str> =
                    known.chain(constants.map(|name| -> &str { name })).collect();
                Err(self
                    .rules
                    .error(name.span, format!("nothing is called `{text}`"))
                    .suggesting(text, known))
            }
        }
    }

    fn function(&self, call: &Call) -> Result<Binding, Diagnostic> {
        let (rules, text, given) = (self.rules, call.name.text.as_str(), call.arguments.len());
        let define = match self.globals.get(text) {
            Some(&Binding::Define(define)) if !rules.defines[define].parameters.is_empty() => {
                Some(define)
            }
            _ => None,
        };
        let (binding, fits, usage) = if let Some(define) = define {
            let names: Vec<&str> =
                rules.defines[define].parameters.iter().map(|p| &*p.text).collect();
            (
                Binding::Define(define),
                names.len() == given,
                format!("write `{text}({})`", names.join(", ")),
            )
        } else if let Some(wanted) = rules.hooks.arities(text).next() {
            (
                Binding::Hook,
                rules.hooks.arities(text).any(|n| n == given),
                format!("it takes {wanted}"),
            )
        } else if let Some(builtin) = Builtin::named(text, given) {
            (Binding::Builtin(builtin), builtin.takes(given), format!("write `{}`", builtin.usage))
        } else if let Some(plugin) = rules.registry.get::<dyn ConstraintPlugin>(text) {
            let wanted = plugin.shapes().len();
            (Binding::Plugin, wanted == given, format!("it takes {wanted}"))
        } else if self.lenient {
            return Ok(Binding::Free);
        } else {
            return Err(self.unknown_function(&call.name));
        };
        let label = call.arguments.iter().find_map(|argument| argument.label.as_ref());
        match label {
            None if fits => Ok(binding),
            _ if self.lenient && rules.title.is_some() => Ok(Binding::Free),
            Some(label) => {
                Err(rules.error(label.span, format!("`{text}` takes no named arguments")))
            }
            None => {
                let message = format!(
                    "`{text}` does not take {given} argument{}",
                    if given == 1 { "" } else { "s" }
                );
                Err(rules.error(call.name.span, message).with_help(usage))
            }
        }
    }

    fn unknown_function(&self, name: &Name) -> Diagnostic {
        let (rules, text) = (self.rules, name.text.as_str());
        let error = rules.error(name.span, format!("there is no function `{text}`"));
        if matches!(self.globals.get(text), Some(Binding::Layer(_) | Binding::Unit(_))) {
            return error.with_help(format!("look up a place with square brackets: `{text}[c]`"));
        }
        if text.starts_with("neighbo") {
            return error.with_help("write `adjacent(c)`, or `touching(c)` to take in the corners");
        }
        let known = (rules.defines.iter().map(|define| &*define.name.text))
            .chain(rules.hooks.names())
            .chain(rules.registry.names::<dyn ConstraintPlugin>())
            .chain(Builtin::all().map(|builtin| -> &str { builtin.name() }));
        error.suggesting(text, known)
    }
}
