//! Gives each name its meaning, and marks the expressions that need working out only once.

use cluework_engine::geometry::PlaceKind;
use smol_str::SmolStr;

use super::names::Names;
use crate::builtin::Builtin;
use crate::diagnostic::Diagnostics;
use crate::syntax::{
    Argument, Binder, Binding, Call, Directive, Division, DomainSpec, Expr, ExprKind, Layer,
    LayerForm, Name, Renaming, Reuse, Route, ValuesSpec,
};

/// How many local names may be in scope at once. Each use of a name looks through them.
const MAX_LOCALS: usize = 1000;

pub(super) struct Resolver<'p> {
    pub names: Names<'p>,
    pub errors: &'p mut Diagnostics,
    locals: Vec<SmolStr>,
    /// The position of the outermost local that the expression in hand has used.
    outermost: usize,
    /// A bit for each local that it has used. The highest bit stands for all further ones too.
    used: u32,
    /// Whether unknown names are left to the reader of the directive in hand.
    is_lenient: bool,
    /// How many expressions have been given a slot for their value.
    memos: usize,
    /// How many have been given a [`Reuse`].
    reusable: u32,
}

impl<'p> Resolver<'p> {
    pub(super) fn new(names: Names<'p>, errors: &'p mut Diagnostics) -> Self {
        Self {
            names,
            errors,
            locals: Vec::new(),
            outermost: usize::MAX,
            is_lenient: false,
            memos: 0,
            used: 0,
            reusable: 0,
        }
    }

    /// Resolves with further local names, whose values the evaluator is given in this order.
    pub(super) fn within(&mut self, names: &[Name], inner: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        self.declare(names);
        inner(self);
        self.locals.truncate(outer);
    }

    /// Resolves a `for` list, and what stands inside it.
    pub(super) fn looping(&mut self, binders: &mut [Binder], inner: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        for binder in binders {
            self.each(&mut binder.sources);
            self.declare(&binder.pattern);
            self.each(binder.after.iter_mut().chain(&mut binder.until).chain(&mut binder.filter));
        }
        inner(self);
        self.locals.truncate(outer);
    }

    fn declare(&mut self, names: &[Name]) {
        let room = MAX_LOCALS - self.locals.len();
        if let Some(extra) = names.get(room) {
            let message = format!("this passes the limit of {MAX_LOCALS} local names at once");
            self.errors.report(|| self.names.sources.error(extra.span, message));
        }
        self.locals.extend(names.iter().take(room).map(|name| name.text.clone()));
    }

    pub(super) fn layer(&mut self, layer: &mut Layer) {
        match &mut layer.division {
            Some(Division::Listed { pieces, called }) => {
                self.expr(pieces);
                self.within(std::slice::from_ref(&layer.name), |resolver| resolver.each(called));
            }
            Some(Division::Owned { owners }) => self.expr(owners),
            Some(Division::Free) | None => {}
        }

        self.each(layer.route.iter_mut().flat_map(Route::expressions_mut));

        // A domain and a filter are evaluated with the place as the first local, named or not.
        let unnamed = Name { text: SmolStr::default(), span: layer.name.span };
        match &mut layer.form {
            LayerForm::Places { over, domain, place, filter, .. } => {
                over.iter_mut().for_each(|over| self.kind_of_place(over));
                self.within(std::slice::from_ref(place.as_ref().unwrap_or(&unnamed)), |resolver| {
                    resolver.domain(domain);
                    resolver.each(filter);
                });
            }
            LayerForm::Clues { fields, .. } => {
                self.within(&[unnamed], |resolver| {
                    fields.iter_mut().for_each(|(_, domain)| resolver.domain(domain));
                });
            }
        }
    }

    /// Resolves the name after a `per`, which no local name hides.
    fn kind_of_place(&mut self, over: &mut Expr) {
        let ExprKind::Name(name, binding) = &mut over.kind else { return };
        match self.names.globals.get(&name.text) {
            Some(found @ Binding::Places(_)) => *binding = found.clone(),
            _ if self.errors.excuses(&name.text) => {}
            _ => self.errors.report(|| self.names.unknown_kind(name)),
        }
    }

    /// Follows a `use … with` that has renamed a definition. A builtin keeps its name even where a
    /// layer with the same name has lost it.
    fn rename_callee(&self, call: &mut Call) {
        let renamed =
            Renaming::applied(&self.names.renamings[call.name.span.file], call.name.clone());
        let is_definition =
            matches!(self.names.globals.get(&renamed.text), Some(Binding::Define(_)));
        if is_definition && self.names.is_function(&renamed.text) {
            call.name = renamed;
        }
    }

    /// Rewrites `f(layer, by: near)` as `f(joined_by(layer, near(c) per cell c))`, for a callee
    /// that takes a graph.
    fn apply_neighbourhood(&self, call: &mut Call) {
        let is_by =
            |argument: &Argument| argument.label.as_ref().is_some_and(|label| label.text == "by");
        let Some(at @ 1..) = call.arguments.iter().position(is_by) else { return };
        if !self.names.takes_graph(&call.name.text) {
            return;
        }

        let mut neighbours = call.arguments.remove(at).value;
        let span = neighbours.span;
        if let ExprKind::Name(name, _) = &neighbours.kind
            && !self.locals.contains(&name.text)
            && self.names.is_function(&name.text)
        {
            let cell = Name { text: "each cell".into(), span };
            let arguments = vec![Argument { label: None, value: Expr::name(&cell) }];
            let near = Call { name: name.clone(), callee: Binding::Free, arguments };
            let near = Box::new(Expr::new(ExprKind::Call(near), span));
            neighbours = Expr::new(ExprKind::Spread(PlaceKind::Cell, cell, near, None), span);
        }
        let graph = &mut call.arguments[0].value;
        *graph = Expr::builtin(Builtin::JoinedBy, vec![graph.clone(), neighbours], graph.span);
    }

    fn domain(&mut self, domain: &mut DomainSpec) {
        if let ValuesSpec::Among(values) = &mut domain.values {
            self.expr(values);
        }
    }

    /// The calls that a directive lists are its reader's to judge. So are the names in their
    /// arguments, unless those are ordinary expressions.
    pub(super) fn directive(&mut self, directive: &mut Directive) {
        let is_ordinary = matches!(&*directive.keyword.text, "draw" | "generate")
            || !directive.binders.is_empty();
        self.is_lenient = !is_ordinary;
        self.looping(&mut directive.binders, |resolver| {
            for item in &mut directive.items {
                match &mut item.value.kind {
                    ExprKind::Call(call) => resolver.arguments(call),
                    ExprKind::Name(..) => {}
                    _ => resolver.expr(&mut item.value),
                }
            }
        });
        self.is_lenient = false;
    }

    fn arguments(&mut self, call: &mut Call) {
        self.each(call.arguments.iter_mut().map(|argument| &mut argument.value));
    }

    pub(super) fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) {
        let outer = std::mem::replace(&mut self.outermost, usize::MAX);
        let used_outside = std::mem::take(&mut self.used);
        match &mut expr.kind {
            ExprKind::Decimal(_) if !self.is_lenient => {
                let message = "rules work with whole numbers only";
                self.errors.report(|| self.names.sources.error(expr.span, message));
            }
            ExprKind::Constant(_) | ExprKind::Decimal(_) => {}
            // What the checker itself has written has its meaning already.
            ExprKind::Name(_, Binding::Builtin(_)) => {}
            ExprKind::Call(call @ Call { callee: Binding::Builtin(_), .. }) => self.arguments(call),
            ExprKind::Name(name, binding) => *binding = self.value(name),
            ExprKind::Call(call) => {
                self.rename_callee(call);
                self.apply_neighbourhood(call);
                call.callee = self.function(call);
                self.arguments(call);
            }
            ExprKind::Text(items) | ExprKind::List(items) => self.each(items),
            ExprKind::If(parts) => self.each(&mut **parts),
            ExprKind::Binary(_, parts) | ExprKind::Index(parts) => self.each(&mut **parts),
            ExprKind::Gather(binders, body)
            | ExprKind::Quantified(_, binders, body)
            | ExprKind::Let(binders, body) => self.looping(binders, |resolver| resolver.expr(body)),
            ExprKind::Spread(_, place, body, over) => {
                over.iter_mut().for_each(|over| self.kind_of_place(over));
                self.within(std::slice::from_ref(place), |resolver| resolver.expr(body));
            }
            ExprKind::Not(inner) | ExprKind::Negative(inner) | ExprKind::Member(inner, _) => {
                self.expr(inner);
            }
        }

        let uses_no_local = self.outermost >= self.locals.len();
        if uses_no_local {
            expr.memo = Some(self.memos);
            self.memos += 1;
        }
        expr.reuse = self.reuse(expr);
        self.outermost = self.outermost.min(outer);
        self.used |= used_outside;
    }

    /// Marks the expression that was just resolved, if its value may be wanted again.
    fn reuse(&mut self, expr: &Expr) -> Option<Reuse> {
        let in_scope = 1_u32.checked_shl(self.locals.len() as u32)? - 1;
        self.used &= in_scope;
        let is_repeated = self.used != 0 && self.used != in_scope;
        // Calls on names alone are kept by their arguments, and operators cost only on layers.
        let is_name = |expr: &Expr| matches!(expr.kind, ExprKind::Name(..) | ExprKind::Constant(_));
        let may_be_layer = |expr: &Expr| match &expr.kind {
            ExprKind::Name(_, binding) => matches!(binding, Binding::Layer(_) | Binding::Define(_)),
            _ => expr.memo.is_some() && !is_name(expr),
        };
        let may_be_costly = match &expr.kind {
            ExprKind::Call(_) | ExprKind::Binary(..) if self.used == 0 => true,
            ExprKind::Call(call) => {
                is_repeated && !call.arguments.iter().all(|a| is_name(&a.value))
            }
            ExprKind::Binary(_, sides) => is_repeated && sides.iter().any(may_be_layer),
            _ => expr.is_loop(),
        };
        may_be_costly.then(|| {
            self.reusable += 1;
            Reuse { id: self.reusable - 1, locals: self.used, is_repeated }
        })
    }

    /// What a name means where it is not called.
    fn value(&mut self, name: &Name) -> Binding {
        let text = name.text.as_str();
        if let Some(local) = self.locals.iter().rposition(|local| local == text) {
            self.outermost = local;
            self.used = 1 << local.min(31);
            return Binding::Local(local);
        }
        if let Some(global) = self.names.globals.get(text) {
            return global.clone();
        }
        if self.names.hooks.arities(text).next().is_some() {
            return Binding::Hook;
        }
        if let Some(builtin) =
            Builtin::named(text, 0).filter(|builtin| builtin.signature().takes(0))
        {
            return Binding::Builtin(builtin);
        }

        if !self.is_lenient && !self.errors.excuses(text) {
            self.errors.report(|| self.names.unknown_value(name, &self.locals));
        }
        Binding::Free
    }

    /// What the name of a call means.
    fn function(&mut self, call: &Call) -> Binding {
        if self.errors.is_full() {
            return Binding::Free;
        }
        match self.names.callee(call) {
            Some(Ok(binding)) => return binding,
            _ if self.is_lenient || self.errors.excuses(&call.name.text) => {}
            Some(Err(misfit)) => self.errors.push(misfit),
            None => self.errors.push(self.names.unknown_function(&call.name)),
        }
        Binding::Free
    }
}
