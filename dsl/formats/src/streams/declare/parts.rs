//! The parts of a token.

use cluework_engine::geometry::PlaceKind::{Cell, Link, Margin, Point, Side};
use cluework_language::syntax::{Argument, Expr, ExprKind, Name, Operator, ValuesSpec};
use cluework_language::{Datum, Diagnostic, Parameter, Signature};

use super::{Compiler, usual, values};
use crate::call::BoundCall;
use crate::streams::numeral::Numeral;
use crate::streams::pattern::Pattern;
use crate::streams::sheet::{Field, Slot};
use crate::streams::target::{Aim, Measure, Target};

#[derive(Clone, Copy)]
enum Callee {
    Token,
    Either,
    Repeat,
    At,
    AtEnd,
    Implied,
    Digits,
    Hex,
    Decimal,
    Arrow,
}

const MORE: Parameter<'_> = Parameter::MORE;

/// Where options are free, they name layers or counts of places.
const CALLEES: [(Callee, Signature<'_>); 10] = [
    (Callee::Token, Signature::new("token", &[MORE]).with_free_options()),
    (Callee::Either, Signature::new("either", &[MORE]).with_free_options()),
    (
        Callee::Repeat,
        Signature::new("repeat", &[Parameter::any("part")]).with_options(&["between"]),
    ),
    (Callee::At, Signature::new("at", &[Parameter::any("compass"), MORE]).with_free_options()),
    (Callee::AtEnd, Signature::new("at_end", &[Parameter::any("text")])),
    (Callee::Implied, Signature::new("implied", &[Parameter::any("flag")])),
    (
        Callee::Digits,
        Signature::new("digits", &[Parameter::any("alphabet"), MORE]).with_free_options(),
    ),
    (Callee::Hex, Signature::new("hex", &[MORE]).with_free_options()),
    (Callee::Decimal, Signature::new("decimal", &[MORE]).with_free_options()),
    (
        Callee::Arrow,
        Signature::new("arrow", &[Parameter::any("number"), Parameter::any("direction")]),
    ),
];

const MEASURES: [(&str, Measure); 4] = [
    ("gap", Measure::Gap),
    ("gap_before", Measure::GapBefore),
    ("gap_after", Measure::GapAfter),
    ("copies", Measure::Copies),
];

/// More digits than these could not be held in a number.
const MOST_DIGITS: i64 = 10;

/// The arguments of a call, in order, but for these options.
pub(super) fn arguments_but<'p>(
    call: &BoundCall<'p>,
    options: &[&str],
) -> impl Iterator<Item = &'p Argument> {
    let is_option = |label: &Name| options.contains(&label.text.as_str());
    call.arguments().iter().filter(move |argument| !argument.label.as_ref().is_some_and(is_option))
}

impl<'p> Compiler<'p> {
    /// The slot of a layer, of a field such as `cages.total`, or of `border` within `borders`.
    pub(super) fn slot(&mut self, call: &BoundCall<'p>, expr: &Expr) -> Result<Slot, Diagnostic> {
        let is_border = matches!(&expr.kind, ExprKind::Name(name, _) if name.text == "border");
        let mut slot = if is_border && self.is_in_borders {
            Slot::BORDER
        } else if let Some((layer, field)) = call.field(expr)? {
            if !self.has(Field::Member(layer)) {
                return Err(call.error("the `borders` of these objects must come first"));
            }
            let is_list = self.program.layers[layer].domains()[field].is_list;
            Slot { is_list, ..Slot::new(Field::OfClue(layer, field), Cell) }
        } else {
            let (layer, kind) = call.layer_per(expr, &[Cell, Link, Side, Point, Margin])?;
            let is_list = self.program.layers[layer].domains()[0].is_list;
            Slot { is_list, ..Slot::new(Field::Layer(layer), kind) }
        };
        self.body.slots.push(slot);
        slot.shift = self.shift;
        Ok(slot)
    }

    pub(super) fn flag(&mut self, call: &BoundCall<'p>, expr: &Expr) -> Result<Slot, Diagnostic> {
        let slot = self.slot(call, expr)?;
        if slot.field != Field::Border {
            call.flag(expr)?;
        }
        Ok(slot)
    }

    /// A slot with the values that numbers usually stand for in its layer.
    pub(super) fn own_target(&self, slot: Slot) -> Target {
        let domain = match slot.field {
            Field::Layer(layer) => self.program.layers[layer].domains()[0],
            Field::OfClue(layer, field) => self.program.layers[layer].domains()[field],
            Field::Member(_) | Field::Border => return usual::flag_digit(slot),
        };
        match domain.values {
            ValuesSpec::Flag => usual::flag_digit(slot),
            ValuesSpec::Direction => Target::arrow(slot),
            _ => Target::own(slot),
        }
    }

    /// What the label of an argument names: a count of places, or a layer.
    pub(super) fn aim(&mut self, call: &BoundCall<'p>, label: &Name) -> Result<Aim, Diagnostic> {
        if let Some(&(_, measure)) = MEASURES.iter().find(|(name, _)| *name == label.text) {
            return Ok(Aim::Measure(measure));
        }
        let kind = ExprKind::Name(label.clone(), Default::default());
        self.slot(call, &Expr::new(kind, label.span)).map(Aim::Slot)
    }

    /// One argument of a token: a text, a flag, `layer: value`, `cages.field == value`, or a call.
    pub(super) fn part(
        &mut self,
        call: &BoundCall<'p>,
        argument: &'p Argument,
    ) -> Result<Pattern, Diagnostic> {
        let expr = &argument.value;
        if let Some(label) = &argument.label {
            return Ok(usual::fact(self.aim(call, label)?, values::constant(self.program, expr)?));
        }
        match &expr.kind {
            ExprKind::Constant(Datum::Word(text)) => Ok(Pattern::Text(text.clone())),
            ExprKind::Constant(Datum::None) => Ok(Pattern::Sequence(Vec::new())),
            ExprKind::Binary(Operator::Equal, sides) => {
                let aim = Aim::Slot(self.slot(call, &sides[0])?);
                Ok(usual::fact(aim, values::constant(self.program, &sides[1])?))
            }
            ExprKind::Call(inner) => {
                let (callee, inner) =
                    BoundCall::among(self.program, inner, "part of a token", &CALLEES)?;
                self.called(callee, &inner)
            }
            _ => Ok(usual::holds(self.flag(call, expr)?)),
        }
    }

    fn parts(&mut self, call: &BoundCall<'p>, skipped: usize) -> Result<Vec<Pattern>, Diagnostic> {
        call.arguments().iter().skip(skipped).map(|argument| self.part(call, argument)).collect()
    }

    fn called(&mut self, callee: Callee, call: &BoundCall<'p>) -> Result<Pattern, Diagnostic> {
        let program = self.program;
        Ok(match callee {
            Callee::Token => Pattern::Sequence(self.parts(call, 0)?),
            Callee::Either => Pattern::Choice(self.parts(call, 0)?),
            Callee::Repeat => {
                let between = call.option("between").map(|text| values::text(program, text));
                let parts = arguments_but(call, &["between"]).map(|own| self.part(call, own));
                let part = Pattern::Sequence(parts.collect::<Result<_, _>>()?);
                Pattern::Repeat(Box::new(part), between.transpose()?.unwrap_or_default())
            }
            Callee::At => {
                let step = values::compass(program, &call.arguments()[0].value)?;
                let outer = self.shift;
                self.shift = (outer.0 + i64::from(step.down), outer.1 + i64::from(step.right));
                let parts = self.parts(call, 1);
                self.shift = outer;
                Pattern::Sequence(parts?)
            }
            Callee::AtEnd => Pattern::AtEnd(values::text(program, call.required(0))?),
            Callee::Implied => usual::implied(self.flag(call, call.required(0))?),
            Callee::Digits => {
                let alphabet = values::alphabet(program, &call.arguments()[0].value)?;
                let width = call.option("width").map_or(Ok(1), |n| values::number(program, n))?;
                if !(1..=MOST_DIGITS).contains(&width) {
                    return Err(call.error(format!("`width` must be from 1 to {MOST_DIGITS}")));
                }
                let numeral = Numeral::Digits { alphabet, width: width as u32 };
                self.number(call, numeral, arguments_but(call, &["width", "from"]).skip(1))?
            }
            Callee::Decimal => {
                self.number(call, Numeral::Decimal, arguments_but(call, &["from"]))?
            }
            Callee::Hex => {
                let number =
                    self.number(call, Numeral::Hex, arguments_but(call, &["from", "dot"]))?;
                let dot = call.option("dot").map(|value| values::constant(program, value));
                usual::or_dot(number, dot.transpose()?.unwrap_or(Datum::Unknown))
            }
            Callee::Arrow => {
                let number = self.slot(call, call.required(0))?;
                usual::arrow(number, self.slot(call, call.required(1))?)
            }
        })
    }

    /// A number whose digits are the values of some targets.
    fn number(
        &mut self,
        call: &BoundCall<'p>,
        numeral: Numeral,
        arguments: impl Iterator<Item = &'p Argument>,
    ) -> Result<Pattern, Diagnostic> {
        let mut targets = Vec::new();
        for Argument { label, value, .. } in arguments {
            let target = match label {
                Some(label) => {
                    Target::listed(self.aim(call, label)?, values::runs(self.program, value)?)
                }
                None => {
                    let slot = self.slot(call, value)?;
                    self.own_target(slot)
                }
            };
            if !targets.is_empty() && target.count().is_none() {
                let error =
                    self.program.error(value.span, "only the first value may be any number");
                return Err(error.with_help("list its values, as in `clue: 0..4`"));
            }
            targets.push(target);
        }
        if targets.is_empty() {
            return Err(call.error(format!("`{}` needs a layer for its number", call.name())));
        }
        let from = call.option("from").map_or(Ok(0), |from| values::number(self.program, from))?;
        Ok(Pattern::Number { numeral, from, targets })
    }
}
