//! Builds expressions, giving operators their precedence.

use std::iter::Peekable;

use cluework_engine::geometry::PlaceKind;
use cluework_grammar::Nodes;
use smol_str::SmolStr;

use super::builder::{Builder, Built, Node, Rule, Tree, child, children, part};
use super::expected;
use super::scan::{self, MAX_NESTING};
use crate::datum::Datum;
use crate::source::Span;
use crate::syntax::{Argument, Binder, Binding, Call, Expr, ExprKind, Name, Operator, Quantifier};

const NOT_LEVEL: u8 = 4;
const COMPARISON_LEVEL: u8 = 6;
const NEGATIVE_LEVEL: u8 = 10;

/// An infix operator and how tightly it binds.
fn infix(text: &str) -> (Operator, u8) {
    match text {
        "implies" => (Operator::Implies, 1),
        "or" => (Operator::Or, 2),
        "and" => (Operator::And, 3),
        "==" => (Operator::Equal, COMPARISON_LEVEL),
        "!=" => (Operator::Unequal, COMPARISON_LEVEL),
        "<" => (Operator::Less, COMPARISON_LEVEL),
        "<=" => (Operator::AtMost, COMPARISON_LEVEL),
        ">" => (Operator::Greater, COMPARISON_LEVEL),
        ">=" => (Operator::AtLeast, COMPARISON_LEVEL),
        ".." => (Operator::Range, 7),
        "+" => (Operator::Add, 8),
        "-" => (Operator::Subtract, 8),
        "*" => (Operator::Multiply, 9),
        "/" => (Operator::Divide, 9),
        "%" => (Operator::Remainder, 9),
        _ => (Operator::In, 5),
    }
}

fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    let span = Span { end: right.span.end, ..left.span };
    Expr::new(ExprKind::Binary(operator, Box::new([left, right])), span)
}

fn height(expr: &Expr) -> usize {
    let mut below = 0;
    expr.each_child(&mut |child| below = below.max(height(child)));
    1 + below
}

impl Builder<'_> {
    /// The kind of place after a `per`, with its name if the rules define it.
    pub(super) fn place_kind(&self, node: &Node<'_>) -> (PlaceKind, Option<Expr>) {
        let written = part(node, Rule::place_kind);
        let name = self.name(&written);
        match PlaceKind::ALL.into_iter().find(|kind| kind.name() == written.as_str()) {
            Some(kind) => (kind, None),
            None => (PlaceKind::Defined, Some(Expr::name(&name))),
        }
    }

    /// Builds an `expr`, `amount` or `item`.
    pub(super) fn expr(&self, node: &Node<'_>) -> Built<Expr> {
        if node.as_rule() != Rule::item {
            return self.climb(&mut node.inner().peekable(), 0, 0);
        }
        let value = self.inner_expr(node)?;
        let Some(name) = self.names(node).pop() else { return Ok(value) };
        let (kind, over) = self.place_kind(node);
        let spread = ExprKind::Spread(kind, name, Box::new(value), over.map(Box::new));
        Ok(Expr::new(spread, self.span(node)))
    }

    /// The `expr` directly inside a node.
    pub(super) fn inner_expr(&self, node: &Node<'_>) -> Built<Expr> {
        self.expr(&part(node, Rule::expr))
    }

    /// The expression of a clause such as `where …`, if the node has that clause.
    pub(super) fn clause(&self, node: &Node<'_>, rule: Rule) -> Built<Option<Expr>> {
        child(node, rule).map(|clause| self.inner_expr(&clause)).transpose()
    }

    pub(super) fn exprs(&self, node: &Node<'_>, rule: Rule) -> Built<Vec<Expr>> {
        children(node, rule).map(|inner| self.expr(&inner)).collect()
    }

    /// Precedence climbing: builds an operand, and then takes each operator that binds at least as
    /// tightly as `floor`.
    fn climb(&self, nodes: &mut Peekable<Nodes<'_>>, floor: u8, depth: usize) -> Built<Expr> {
        let first = nodes.next().expect("an operator is followed by an operand");
        if depth > MAX_NESTING {
            return Err(self.error(self.span(&first), scan::too_deep()));
        }
        let mut prefixed = |level, wrap: fn(Box<Expr>) -> ExprKind| -> Built<Expr> {
            let inner = self.climb(nodes, level, depth + 1)?;
            let span = Span { end: inner.span.end, ..self.span(&first) };
            self.shallow(Expr::new(wrap(Box::new(inner)), span))
        };
        let mut left = match first.as_rule() {
            Rule::kw_not => prefixed(NOT_LEVEL, ExprKind::Not)?,
            Rule::minus => prefixed(NEGATIVE_LEVEL, ExprKind::Negative)?,
            _ => self.operand(&first)?,
        };

        // `a < b < c` means `a < b and b < c`.
        let mut last_compared: Option<Expr> = None;
        while let Some(node) = nodes.next_if(|node| infix(node.as_str()).1 >= floor) {
            let (operator, level) = infix(node.as_str());
            let tighter = u8::from(operator != Operator::Implies);
            let right = self.climb(nodes, level + tighter, depth + 1)?;
            let chained = last_compared.take().filter(|_| level == COMPARISON_LEVEL);
            if level == COMPARISON_LEVEL
                && nodes.peek().is_some_and(|n| infix(n.as_str()).1 == level)
            {
                last_compared = Some(self.repeatable(&right)?);
            }
            left = match chained {
                Some(middle) => binary(Operator::And, left, binary(operator, middle, right)),
                None => binary(operator, left, right),
            };
            if node.as_str().starts_with("not") {
                let span = left.span;
                left = Expr::new(ExprKind::Not(Box::new(left)), span);
            }
            left = self.shallow(left)?;
        }
        Ok(left)
    }

    /// A copy of the middle of `a < b < c`. Chains within chains would double at each level.
    fn repeatable(&self, middle: &Expr) -> Built<Expr> {
        if height(middle) > 12 {
            let message = "this is too long for the middle of a chain; name it with `let`";
            return Err(self.error(middle.span, message));
        }
        Ok(middle.clone())
    }

    /// Refuses an expression that nests too deep.
    fn shallow(&self, expr: Expr) -> Built<Expr> {
        if height(&expr) > MAX_NESTING {
            Err(self.error(expr.span, scan::too_deep()))
        } else {
            Ok(expr)
        }
    }

    fn operand(&self, node: &Node<'_>) -> Built<Expr> {
        let mut nodes = node.inner();
        let mut value = self.primary(&nodes.next().expect("an operand has a primary"))?;
        for suffix in nodes {
            let span = Span { end: self.span(&suffix).end, ..value.span };
            let kind = match child(&suffix, Rule::name) {
                Some(member) => ExprKind::Member(Box::new(value), self.word(&member)),
                None => ExprKind::Index(Box::new([value, self.inner_expr(&suffix)?])),
            };
            value = self.shallow(Expr::new(kind, span))?;
        }
        Ok(value)
    }

    fn primary(&self, node: &Node<'_>) -> Built<Expr> {
        let kind = match node.as_rule() {
            Rule::number => ExprKind::Constant(Datum::Number(self.number(node)?)),
            Rule::decimal => ExprKind::Decimal(node.as_str().parse().unwrap_or(f64::MAX)),
            Rule::string => return self.template(node),
            Rule::kw_true => ExprKind::Constant(Datum::Flag(true)),
            Rule::kw_false => ExprKind::Constant(Datum::Flag(false)),
            Rule::kw_none => ExprKind::Constant(Datum::None),
            Rule::name => ExprKind::Name(self.name(node), Binding::Free),
            Rule::call => ExprKind::Call(self.call(node)?),
            Rule::choice => {
                let parts = self.exprs(node, Rule::expr)?;
                ExprKind::If(parts.try_into().expect("`if` has three parts"))
            }
            Rule::binding => {
                let namings = children(node, Rule::naming).map(|naming| self.binder(&naming));
                ExprKind::Let(namings.collect::<Built<_>>()?, Box::new(self.inner_expr(node)?))
            }
            Rule::quantified => {
                let quantifier = match part(node, Rule::quantifier).as_str() {
                    "all" => Quantifier::All,
                    "any" => Quantifier::Any,
                    _ => Quantifier::No,
                };
                ExprKind::Quantified(
                    quantifier,
                    self.binders(node)?,
                    Box::new(self.inner_expr(node)?),
                )
            }
            _ if child(node, Rule::loop_head).is_some() => return self.gathered(node),
            rule => {
                let mut items = self.exprs(node, Rule::item)?;
                match items.pop_if(|_| rule == Rule::brackets && child(node, Rule::comma).is_none())
                {
                    Some(only) => only.kind,
                    None => ExprKind::List(items),
                }
            }
        };
        Ok(Expr::new(kind, self.span(node)))
    }

    /// The `item` of a node, over the node's `for` if it has one.
    fn gathered(&self, node: &Node<'_>) -> Built<Expr> {
        let item = self.expr(&part(node, Rule::item))?;
        let binders = self.loop_head(node)?;
        if binders.is_empty() {
            return Ok(item);
        }
        Ok(Expr::new(ExprKind::Gather(binders, Box::new(item)), self.span(node)))
    }

    pub(super) fn call(&self, node: &Node<'_>) -> Built<Call> {
        let name = child(node, Rule::name).unwrap_or_else(|| part(node, Rule::quantifier));
        let arguments = children(node, Rule::argument).map(|argument| {
            Ok(Argument { label: self.label(&argument), value: self.gathered(&argument)? })
        });
        Ok(Call {
            name: self.word(&name),
            callee: Binding::Free,
            arguments: arguments.collect::<Built<_>>()?,
        })
    }

    pub(super) fn label(&self, node: &Node<'_>) -> Option<Name> {
        child(node, Rule::label).map(|label| self.word(&part(&label, Rule::word)))
    }

    /// The binders of the node's `for`; none if it has no `for`.
    pub(super) fn loop_head(&self, node: &Node<'_>) -> Built<Vec<Binder>> {
        child(node, Rule::loop_head).map_or(Ok(Vec::new()), |head| self.binders(&head))
    }

    /// The `binders` directly inside a node.
    pub(super) fn binders(&self, node: &Node<'_>) -> Built<Vec<Binder>> {
        let list = part(node, Rule::binders);
        if let Some(extra) = children(&list, Rule::binder).nth(MAX_NESTING) {
            return Err(self.error(self.span(&extra), scan::too_deep()));
        }
        children(&list, Rule::binder).map(|binder| self.binder(&binder)).collect()
    }

    fn binder(&self, node: &Node<'_>) -> Built<Binder> {
        let lists = child(node, Rule::sources);
        Ok(Binder {
            pattern: self.names(&part(node, Rule::pattern)),
            loops: lists.is_some(),
            sources: match lists {
                Some(lists) => self.exprs(&lists, Rule::amount)?,
                None => vec![self.inner_expr(node)?],
            },
            after: self.clause(node, Rule::after)?,
            until: self.clause(node, Rule::until)?,
            filter: self.clause(node, Rule::filter)?,
        })
    }

    pub(super) fn number(&self, node: &Node<'_>) -> Built<i64> {
        node.as_str().parse().map_err(|_| self.error(self.span(node), "this number is too large"))
    }

    /// A string taken literally, braces included.
    pub(super) fn string(&self, node: &Node<'_>) -> Name {
        let quoted = node.as_str();
        Name { text: unescape(&quoted[1..quoted.len() - 1]), span: self.span(node) }
    }

    /// A string in which `{…}` holds an expression.
    pub(super) fn template(&self, node: &Node<'_>) -> Built<Expr> {
        let span = self.span(node);
        let quoted = node.as_str();
        let literal = |text: &str| Expr::new(ExprKind::Constant(Datum::Word(unescape(text))), span);
        let mut pieces = Vec::new();
        let mut from = 1;
        let mut at = 1;
        let end = quoted.len() - 1;

        while at < end {
            match quoted.as_bytes()[at] {
                b'\\' => at += 2,
                b'{' => {
                    let inner = Self { offset: span.start + at + 1, ..*self };
                    let Some((code, _)) = quoted[at + 1..].split_once('}') else {
                        let brace = Span { start: span.start + at, end: inner.offset, ..span };
                        let error = self.error(brace, "this `{` has no closing `}`");
                        return Err(error.with_help("write `\\{` for the brace itself"));
                    };
                    pieces.push(literal(&quoted[from..at]));
                    pieces.push(inner.placeholder(code)?);
                    at += code.len() + 2;
                    from = at;
                }
                _ => at += 1,
            }
        }

        let last = literal(&quoted[from..end]);
        if pieces.is_empty() {
            return Ok(last);
        }
        pieces.push(last);
        Ok(Expr::new(ExprKind::Text(pieces), span))
    }

    /// The expression between the braces of a string.
    fn placeholder(&self, code: &str) -> Built<Expr> {
        let scanned = scan::scan(self, code);
        if let Some(error) = scanned.error {
            return Err(error);
        }
        match Tree::parse(Rule::placeholder, &scanned.text) {
            Ok(tree) => self.inner_expr(&tree.root()),
            Err(error) => Err(expected::explain(self, code, 0..code.len(), &error)),
        }
    }
}

/// A backslash stands for the character after it.
fn unescape(text: &str) -> SmolStr {
    let mut chars = text.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
        .collect()
}
