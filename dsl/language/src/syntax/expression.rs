//! Expressions. The checker fills in what each name means.

use cluework_engine::geometry::PlaceKind;
use smol_str::SmolStr;

use crate::builtin::Builtin;
use crate::datum::Datum;
use crate::source::Span;

/// A word of the author's, with its place.
#[derive(Clone, Debug)]
pub struct Name {
    /// The word.
    pub text: SmolStr,
    /// Where it stands.
    pub span: Span,
}

/// What a name means. Each number is a position in the matching list of the program.
#[derive(Clone, Debug, Default)]
pub enum Binding {
    /// No meaning: the name is unknown, or is left for the reader of its directive to interpret.
    #[default]
    Free,
    /// A parameter of a definition or a loop value, counted from the outermost.
    Local(usize),
    /// A `param`.
    Param(usize),
    /// A layer.
    Layer(usize),
    /// A kind of unit.
    Unit(usize),
    /// A kind of place that the rules define.
    Places(usize),
    /// A `define`.
    Define(usize),
    /// A value named by `one of`, which is its name as a word.
    Symbol,
    /// A function of a script.
    Hook,
    /// A built-in function or constant.
    Builtin(Builtin),
    /// A constraint plugin.
    Plugin,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// Its form and its parts.
    pub kind: ExprKind,
    /// Where it stands.
    pub span: Span,
    /// The slot that caches its value. Only an expression that uses no local name has one.
    pub memo: Option<usize>,
    /// What its value is kept by, if it may be worth keeping.
    pub reuse: Option<Reuse>,
}

/// What grounding needs to know to work an expression out once for each choice of its locals.
#[derive(Clone, Copy, Debug)]
pub struct Reuse {
    /// The expression's number in the program.
    pub id: u32,
    /// A bit for each local from outside the expression that it uses.
    pub locals: u32,
    /// Whether it uses some of the locals in scope and not all, so that a loop may repeat it.
    pub is_repeated: bool,
}

/// The forms of expression.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A number, flag, `none` or a string with no `{…}`.
    Constant(Datum),
    /// A number with a fraction, which only costs and grades may be.
    Decimal(f64),
    /// The pieces of a string with `{…}`.
    Text(Vec<Expr>),
    /// A name, and what it means.
    Name(Name, Binding),
    /// `name(…)`
    Call(Call),
    /// `[a, b]` or `(a, b)`
    List(Vec<Expr>),
    /// `[item for …]`
    Gather(Vec<Binder>, Box<Expr>),
    /// `all c in cells: …`
    Quantified(Quantifier, Vec<Binder>, Box<Expr>),
    /// `let n = …: …`
    Let(Vec<Binder>, Box<Expr>),
    /// `value per cell c`. For a defined kind of place, the last part names it.
    Spread(PlaceKind, Name, Box<Expr>, Option<Box<Expr>>),
    /// `if a then b else c`
    If(Box<[Expr; 3]>),
    /// `not a`
    Not(Box<Expr>),
    /// `-a`
    Negative(Box<Expr>),
    /// An operator between two operands.
    Binary(Operator, Box<[Expr; 2]>),
    /// `a[b]`
    Index(Box<[Expr; 2]>),
    /// `a.name`
    Member(Box<Expr>, Name),
}

/// How many items must meet a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// `all`
    All,
    /// `any`
    Any,
    /// `no`
    No,
}

/// The infix operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `implies`
    Implies,
    /// `or`
    Or,
    /// `and`
    And,
    /// `in`
    In,
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
    /// `..`
    Range,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

impl Operator {
    /// Whether it joins two conditions.
    pub fn connects(self) -> bool {
        matches!(self, Self::Implies | Self::Or | Self::And)
    }

    /// Whether it is `==`, `<` or the like.
    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }
}

/// A call of a function, a mark, a step or the like.
#[derive(Clone, Debug)]
pub struct Call {
    /// The name that is called.
    pub name: Name,
    /// What that name means.
    pub callee: Binding,
    /// Its arguments, in the order written.
    pub arguments: Vec<Argument>,
}

/// An argument of a call, or an item of a directive.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The name before its colon.
    pub label: Option<Name>,
    /// Its value.
    pub value: Expr,
}

/// One part of a `for`. It brings each name of its pattern into scope, in order.
#[derive(Clone, Debug)]
pub struct Binder {
    /// One name, or several that take a list apart.
    pub pattern: Vec<Name>,
    /// The lists to run through, or the one value to name.
    pub sources: Vec<Expr>,
    /// Whether it is `in` and not `=`.
    pub loops: bool,
    /// The condition of `after`.
    pub after: Option<Expr>,
    /// The condition of `until`.
    pub until: Option<Expr>,
    /// The condition of `where`.
    pub filter: Option<Expr>,
}

impl Binder {
    /// `name in source`
    pub(crate) fn over(name: &Name, source: Expr) -> Self {
        let pattern = vec![name.clone()];
        Self { pattern, sources: vec![source], loops: true, after: None, until: None, filter: None }
    }

    /// The conditions of `after`, `until` and `where`.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.after.iter().chain(&self.until).chain(&self.filter)
    }

    /// Its sources and its conditions.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.sources.iter().chain(self.conditions())
    }
}

impl Expr {
    /// An expression that the checker has not seen.
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, memo: None, reuse: None }
    }

    /// An expression that is just a name, with no meaning yet.
    pub(crate) fn name(name: &Name) -> Self {
        Self::new(ExprKind::Name(name.clone(), Binding::Free), name.span)
    }

    /// A call of a builtin, whatever the file has given that name to.
    pub(crate) fn builtin(builtin: Builtin, arguments: Vec<Self>, span: Span) -> Self {
        let name = Name { text: builtin.name().into(), span };
        let callee = Binding::Builtin(builtin);
        if arguments.is_empty() {
            return Self::new(ExprKind::Name(name, callee), span);
        }
        let arguments = arguments.into_iter().map(|value| Argument { label: None, value });
        Self::new(ExprKind::Call(Call { name, callee, arguments: arguments.collect() }), span)
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        let mut children = Vec::new();
        self.each_child(&mut |child| children.push(child));
        children
    }

    /// Calls `visit` with each of [`Expr::children`].
    pub(crate) fn each_child<'e>(&'e self, visit: &mut dyn FnMut(&'e Self)) {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Decimal(_) | Name(..) => {}
            Text(items) | List(items) => items.iter().for_each(visit),
            Call(call) => call.arguments.iter().for_each(|argument| visit(&argument.value)),
            Gather(binders, body) | Quantified(_, binders, body) | Let(binders, body) => {
                binders.iter().flat_map(Binder::expressions).for_each(&mut *visit);
                visit(body);
            }
            Spread(_, _, inner, over) => [inner].into_iter().chain(over).for_each(|e| visit(e)),
            Not(inner) | Negative(inner) | Member(inner, _) => visit(inner),
            If(parts) => parts.iter().for_each(visit),
            Binary(_, parts) | Index(parts) => parts.iter().for_each(visit),
        }
    }

    /// Whether it runs through a list or a layer with names of its own.
    pub fn is_loop(&self) -> bool {
        matches!(self.kind, ExprKind::Gather(..) | ExprKind::Quantified(..) | ExprKind::Spread(..))
    }

    /// The `{…}` of a string, in order.
    pub fn placeholders(&self) -> impl Iterator<Item = &Self> {
        let pieces = if let ExprKind::Text(pieces) = &self.kind { &pieces[..] } else { &[] };
        pieces.iter().skip(1).step_by(2)
    }

    /// Calls `visit` with what each name and call inside it means.
    pub fn each_binding(&self, visit: &mut impl FnMut(&Binding)) {
        if let ExprKind::Name(_, binding) | ExprKind::Call(Call { callee: binding, .. }) =
            &self.kind
        {
            visit(binding);
        }
        self.each_child(&mut |child| child.each_binding(visit));
    }
}
