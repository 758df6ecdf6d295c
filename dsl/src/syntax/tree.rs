//! The syntax tree. The checker fills in what each name means.

use cluework_engine::geometry::PlaceKind;
use smol_str::SmolStr;

use crate::Datum;
use crate::ground::Builtin;
use crate::rules::{Example, Layer, Param, Preset};

/// Some bytes of one of the files that make up a set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: SmolStr,
    pub span: Span,
}

/// What a name means. Each number is a position in the matching list of the rules.
#[derive(Clone, Debug, Default)]
pub(crate) enum Binding {
    /// Not checked, or left for a directive's reader to interpret.
    #[default]
    Free,
    /// A parameter of a definition or a loop value, counted from the outermost.
    Local(usize),
    Param(usize),
    Layer(usize),
    Unit(usize),
    Define(usize),
    /// A value named by `one of`, which is its name as a word.
    Symbol,
    Hook,
    Builtin(&'static Builtin),
    Plugin,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Where its value is kept, if it uses no loop value and so is worked out only once.
    pub memo: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// A number, flag, `none` or a string with no `{…}`.
    Constant(Datum),
    /// A number with a fraction, which only costs and grades may be.
    Decimal(f64),
    /// The pieces of a string with `{…}`.
    Text(Vec<Expr>),
    Name(Name, Binding),
    Call(Call),
    List(Vec<Expr>),
    /// `[item for …]`
    Gather(Vec<Binder>, Box<Expr>),
    Quantified(Quantifier, Vec<Binder>, Box<Expr>),
    Let(Vec<Binder>, Box<Expr>),
    /// `value per cell c`
    Spread(PlaceKind, Name, Box<Expr>),
    If(Box<[Expr; 3]>),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    Member(Box<Expr>, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantifier {
    All,
    Any,
    No,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Implies,
    Or,
    And,
    In,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub(crate) fn connects(self) -> bool {
        matches!(self, Self::Implies | Self::Or | Self::And)
    }

    pub(crate) fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: Name,
    pub callee: Binding,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub label: Option<Name>,
    pub value: Expr,
}

/// One part of a `for`. It brings each name of its pattern into scope, in order.
#[derive(Clone, Debug)]
pub(crate) struct Binder {
    /// One name, or several that take a list apart.
    pub pattern: Vec<Name>,
    /// The lists to run through, or the one value to name.
    pub sources: Vec<Expr>,
    /// Whether it is `in` and not `=`.
    pub loops: bool,
    pub after: Option<Expr>,
    pub until: Option<Expr>,
    pub filter: Option<Expr>,
}

impl Binder {
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.after.iter().chain(&self.until).chain(&self.filter)
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.sources.iter().chain(self.conditions())
    }
}

impl Expr {
    pub(crate) fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, memo: None }
    }

    /// The expressions directly inside it.
    pub(crate) fn children(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Decimal(_) | Name(..) => Vec::new(),
            Text(items) | List(items) => items.iter().collect(),
            Call(call) => call.arguments.iter().map(|argument| &argument.value).collect(),
            Gather(binders, body) | Quantified(_, binders, body) | Let(binders, body) => {
                binders.iter().flat_map(Binder::expressions).chain([&**body]).collect()
            }
            Spread(_, _, inner) | Not(inner) | Negative(inner) | Member(inner, _) => vec![inner],
            If(parts) => parts.iter().collect(),
            Binary(_, parts) | Index(parts) => parts.iter().collect(),
        }
    }

    /// Whether it is a comparison, or is made of conditions.
    pub(crate) fn is_logical(&self) -> bool {
        match self.kind {
            ExprKind::Binary(operator, _) => operator.connects() || operator.compares(),
            ExprKind::Not(_) | ExprKind::Quantified(..) => true,
            _ => false,
        }
    }

    /// Calls `visit` with what each name and call inside it means.
    pub(crate) fn each_binding(&self, visit: &mut impl FnMut(&Binding)) {
        if let ExprKind::Name(_, binding) | ExprKind::Call(Call { callee: binding, .. }) =
            &self.kind
        {
            visit(binding);
        }
        self.children().into_iter().for_each(|child| child.each_binding(visit));
    }
}

/// The values that a layer or a field may hold, as written.
#[derive(Clone, Debug)]
pub(crate) struct DomainSpec {
    pub values: ValuesSpec,
    pub is_list: bool,
    pub optional: bool,
    pub span: Span,
}

impl DomainSpec {
    /// Whether its values depend on the place.
    pub(crate) fn varies(&self) -> bool {
        matches!(&self.values, ValuesSpec::Among(values) if values.memo.is_none())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ValuesSpec {
    Flag,
    Label,
    Number,
    Direction,
    Cell,
    /// New names, each with its written form.
    Symbols(Vec<(Name, SmolStr)>),
    Among(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct UnitKind {
    pub name: Name,
    pub groups: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Define {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// A `rule` or a `require`.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub name: Option<Name>,
    pub wording: Expr,
    pub binders: Vec<Binder>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct StrategyDeclaration {
    pub name: Name,
    pub cost: f64,
    pub call: Call,
    /// The wording, with its `{…}` as written.
    pub says: Option<Name>,
    pub assumes_one_solution: bool,
}

/// `layout`, `draw` and their like, which their own modules interpret.
#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub keyword: Name,
    pub binders: Vec<Binder>,
    pub items: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
    pub replaces: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum DeclarationKind {
    Title {
        text: SmolStr,
        is_game: bool,
    },
    About(String),
    Use(Name),
    Drop(Name),
    /// The inside of the braces.
    Script(Span),
    Example(Example),
    Param(Param),
    Preset(Preset),
    Grid([Expr; 2]),
    Layer(Layer),
    Unit(UnitKind),
    Define(Define),
    Requirement(Statement),
    Rule(Statement),
    Strategy(StrategyDeclaration),
    Directive(Directive),
    Game(crate::game::Declaration),
}
