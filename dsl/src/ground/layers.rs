//! The values of layers and units, and the variables behind unknown layers.

use std::sync::Arc;

use cluework_engine::geometry::{Place, PlaceKind, Step};
use cluework_engine::model::{Role, Unit, Var, Variable};
use smol_str::ToSmolStr;

use super::term::Term;
use super::value::{Field, List, Value};
use super::{Evaluator, Outcome, fault};
use crate::board::{Board, Clue, Content};
use crate::rules::{Domain, LayerForm, LayerRole, Values};
use crate::syntax::{DomainSpec, Expr, ExprKind, Operator, ValuesSpec};
use crate::{Datum, Diagnostic, Error, Rules};

/// The layers and units that have been worked out so far.
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub layers: Vec<Option<Value>>,
    /// For each unknown layer, the variable of each place that has one.
    pub slots: Vec<Option<Arc<[Option<Slot>]>>>,
    pub units: Vec<Option<Arc<List>>>,
}

impl Declared {
    pub(super) fn for_rules(rules: &Rules) -> Self {
        let layers = rules.layers.len();
        Self {
            layers: vec![None; layers],
            slots: vec![None; layers],
            units: vec![None; rules.units.len()],
        }
    }
}

/// The variable of one place.
///
/// A flag is 0 or 1, a number of a range is itself, and a listed value is its position from 1.
/// `none` is one less than the least of those.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub var: Var,
    pub domain: Arc<Domain>,
}

impl Slot {
    /// The codes of the values other than `none`.
    fn codes(domain: &Domain) -> (i64, i64) {
        match &domain.values {
            Values::Range(low, high) => (*low, *high),
            Values::Listed(values) => (1, values.len() as i64),
            _ => (0, 1),
        }
    }

    #[inline]
    pub(crate) fn encode(&self, value: &Datum) -> Option<i32> {
        let code = match (&self.domain.values, value) {
            (Values::Range(low, high), Datum::Number(number)) if (low..=high).contains(&number) => {
                *number
            }
            (Values::Flag, Datum::Flag(flag)) => (*flag).into(),
            (_, Datum::None) if self.domain.optional => Self::codes(&self.domain).0 - 1,
            (Values::Listed(values), _) => {
                1 + values.iter().position(|(known, _)| known == value)? as i64
            }
            _ => return None,
        };
        Some(code as i32)
    }

    #[inline]
    pub(crate) fn decode(&self, code: i32) -> Datum {
        match &self.domain.values {
            Values::Range(low, _) if i64::from(code) >= *low => Datum::Number(code.into()),
            Values::Flag => Datum::Flag(code == 1),
            Values::Listed(values) if code >= 1 => {
                values.get(code as usize - 1).map_or(Datum::None, |v| v.0.clone())
            }
            _ => Datum::None,
        }
    }
}

impl Rules {
    /// What a layer or field may hold, as far as the parameters say. Where that depends on the
    /// board or the place, it is any number, and grounding checks the rest.
    pub(crate) fn domain(&self, spec: &DomainSpec, params: &[Datum]) -> Outcome<Domain> {
        if let ValuesSpec::Among(values) = &spec.values
            && (self.staging.needs_board(values) || spec.varies())
        {
            let values = Values::Range(-i64::from(Variable::MAX_VALUE), Variable::MAX_VALUE.into());
            return Ok(Domain { values, is_list: spec.is_list, optional: spec.optional });
        }
        let board = Board { grid: self.grid(params)?, params: params.to_vec(), ..Board::default() };
        Evaluator::aside(self, &board).with_locals(&[Value::None], |this| this.domain(spec))
    }
}

impl Evaluator<'_> {
    /// The values of a domain. The locals must be the place alone.
    fn domain(&mut self, spec: &DomainSpec) -> Outcome<Domain> {
        let values = match &spec.values {
            ValuesSpec::Flag => Values::Flag,
            ValuesSpec::Label => Values::Label,
            ValuesSpec::Cell => Values::Cell,
            ValuesSpec::Number => Values::NUMBER,
            ValuesSpec::Direction => {
                let written = Step::DIRECTIONS.into_iter().zip(["w", "n", "e", "s"]);
                Values::Listed(
                    written.map(|(step, text)| (Datum::Step(step), text.into())).collect(),
                )
            }
            ValuesSpec::Symbols(symbols) => Values::Listed(
                symbols
                    .iter()
                    .map(|(name, text)| (Datum::Word(name.text.clone()), text.clone()))
                    .collect(),
            ),
            ValuesSpec::Among(values) => self.among(values)?,
        };
        Ok(Domain { values, is_list: spec.is_list, optional: spec.optional })
    }

    fn among(&mut self, values: &Expr) -> Outcome<Values> {
        if let ExprKind::Binary(Operator::Range, ends) = &values.kind
            && let (Datum::Number(low), Datum::Number(high)) =
                (self.datum(&ends[0])?, self.datum(&ends[1])?)
        {
            return Ok(Values::Range(low, high.max(low.saturating_sub(1))));
        }
        let Datum::List(items) = self.datum(values)? else {
            return self
                .at(values.span, Err(fault("expected a range or a list of the values allowed")));
        };
        let items: indexmap::IndexSet<&Datum> =
            items.iter().filter(|item| **item != Datum::None).collect();
        let numbers: Option<Vec<i64>> = items.iter().map(|item| item.number()).collect();
        Ok(match numbers.as_deref() {
            Some(all @ [low, ..])
                if all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) =>
            {
                Values::Range(*low, all[all.len() - 1])
            }
            _ => Values::Listed(
                items.into_iter().map(|item| (item.clone(), item.to_smolstr())).collect(),
            ),
        })
    }

    /// The domain of a layer at each place, or `None` where its `where` fails.
    pub(crate) fn domains(
        &mut self,
        kind: PlaceKind,
        spec: &DomainSpec,
        filter: Option<&Expr>,
    ) -> Outcome<Vec<Option<Arc<Domain>>>> {
        let varies = spec.varies();
        let mut common: Option<Arc<Domain>> = None;
        self.out.meter.spend(self.grid.count(kind) as u64)?;
        let mut domains = Vec::with_capacity(self.grid.count(kind));
        for place in self.grid.places(kind) {
            let is_there = self.with_locals(&[place.into()], |this| {
                let is_there = filter.map_or(Ok(true), |filter| this.known_condition(filter))?;
                if is_there && (varies || common.is_none()) {
                    let domain = this.domain(spec)?;
                    if common.as_deref() != Some(&domain) {
                        common = Some(Arc::new(domain));
                    }
                }
                Ok(is_there)
            })?;
            domains.push(if is_there { common.clone() } else { None });
        }
        Ok(domains)
    }

    /// Whether an expression that the puzzle must fix means yes.
    fn known_condition(&mut self, expr: &Expr) -> Outcome<bool> {
        match self.eval(expr)? {
            Value::Flag(flag) => Ok(flag),
            value => self.at(expr.span, value.datum()).map(|datum| datum.is_yes()),
        }
    }

    pub(crate) fn layer(&mut self, layer: usize) -> Outcome<Value> {
        if let Some(value) = &self.declared.layers[layer] {
            return Ok(value.clone());
        }
        let (declaration, content) = (&self.rules.layers[layer], self.board.layers.get(layer));
        let value = match (&declaration.form, content) {
            (LayerForm::Clues { fields, .. }, Some(Content::Clues(clues))) => {
                let specs: Vec<&DomainSpec> = fields.iter().map(|field| &field.1).collect();
                let clues = clues.iter().map(|clue| self.clue(layer, clue, &specs));
                clues.collect::<Outcome<Vec<_>>>().map(Value::list)
            }
            (LayerForm::Clues { .. }, _) => Ok(List::of(Vec::new()).into()),
            (LayerForm::Places { kind, domain, filter, .. }, _) if self.unknown[layer] => self
                .domains(*kind, domain, filter.as_ref())
                .and_then(|domains| self.unknown_layer(layer, *kind, domains)),
            (LayerForm::Places { kind, domain, filter, .. }, _) => {
                self.stated_layer(layer, *kind, domain, filter.as_ref())
            }
        };
        let value = self.at(declaration.name.span, value)?;
        self.declared.layers[layer] = Some(value.clone());
        Ok(value)
    }

    /// The variable of each place of an unknown layer.
    pub(crate) fn slots(&mut self, layer: usize) -> Outcome<Arc<[Option<Slot>]>> {
        self.layer(layer)?;
        Ok(self.declared.slots[layer].clone().unwrap_or_default())
    }

    fn unknown_layer(
        &mut self,
        layer: usize,
        kind: PlaceKind,
        domains: Vec<Option<Arc<Domain>>>,
    ) -> Outcome<Value> {
        let declaration = &self.rules.layers[layer];
        let absent = if declaration.is_flag() { Value::Flag(false) } else { Value::None };
        let mut slots = Vec::with_capacity(domains.len());
        let mut values = Vec::with_capacity(domains.len());
        for (place, domain) in self.grid.places(kind).zip(domains) {
            let role = if declaration.role == LayerRole::Helper {
                Role::Helper
            } else {
                Role::Sought { layer, place }
            };
            let slot = domain.map(|domain| self.new_slot(domain, role)).transpose()?;
            values.push(slot.as_ref().map_or_else(|| absent.clone(), |slot| self.slot_value(slot)));
            slots.push(slot);
        }
        self.declared.slots[layer] = Some(slots.into());
        Ok(Field::new(kind, values).into())
    }

    fn new_slot(&mut self, domain: Arc<Domain>, role: Role) -> Outcome<Slot> {
        let (low, high) = Slot::codes(&domain);
        let low = low.saturating_sub(domain.optional.into());
        let var = match &domain.values {
            _ if domain.is_list => return Err(fault("a list cannot be unknown")),
            Values::Label | Values::Cell => {
                return Err(fault("a label or a cell cannot be unknown"));
            }
            _ if low > high => {
                return Err(fault("this layer has no values to choose from on this board"));
            }
            Values::Flag => {
                self.out.meter.grow(1)?;
                self.out.terms.model.add_variable(Variable::flag(role))
            }
            _ => self.out.new_number(low, high, role)?,
        };
        Ok(Slot { var, domain })
    }

    /// Holds no node of the terms, so a later stage of grounding can use it.
    fn slot_value(&self, Slot { var, domain }: &Slot) -> Value {
        let is = |code: i64| self.out.terms.lit(var.is(code as i32));
        let none = if domain.optional { is(Slot::codes(domain).0 - 1) } else { Term::FALSE };
        let mut cases = match &domain.values {
            Values::Range(..) if !domain.optional => return Value::Amount((*var).into()),
            Values::Range(..) => vec![(!none, Value::Amount(Term::from(*var)))],
            Values::Listed(values) => {
                (1..).zip(values).map(|(code, (value, _))| (is(code), value.into())).collect()
            }
            _ => return Value::Condition(is(1)),
        };
        cases.insert(0, (none, Value::None));
        cases.retain(|case| case.0 != Term::FALSE);
        if cases.len() == 1 { cases.swap_remove(0).1 } else { Value::Cases(cases.into()) }
    }

    fn stated_layer(
        &mut self,
        layer: usize,
        kind: PlaceKind,
        spec: &DomainSpec,
        filter: Option<&Expr>,
    ) -> Outcome<Value> {
        let declaration = &self.rules.layers[layer];
        let stated: &[Datum] = match self.board.layers.get(layer) {
            Some(Content::Places(values)) => values,
            _ => &[],
        };
        let is_flag = declaration.is_flag();
        let value_at = |index: usize| match stated.get(index) {
            None | Some(Datum::None) if is_flag => &Datum::Flag(false),
            value => value.unwrap_or(&Datum::None),
        };
        let count = self.grid.count(kind);
        let is_plain = matches!(spec.values, ValuesSpec::Label)
            && stated.len() == count
            && stated.iter().all(|v| matches!(v, Datum::Word(_)));
        if !self.is_solving()
            || declaration.role != LayerRole::Given
            || (is_plain && filter.is_none())
        {
            return Ok(
                Field::new(kind, (0..count).map(|index| value_at(index).into()).collect()).into()
            );
        }
        // Most layers allow the same everywhere.
        let (common, by_place) = match filter.is_none() && !spec.varies() {
            true => (Some(self.with_locals(&[Value::None], |this| this.domain(spec))?), Vec::new()),
            false => (None, self.domains(kind, spec, filter)?),
        };
        self.out.meter.spend(count as u64)?;
        let mut values = Vec::with_capacity(count);
        for index in 0..count {
            let value = value_at(index);
            let domain = common.as_ref().or_else(|| by_place.get(index)?.as_deref());
            values.push(match (domain, value) {
                (Some(domain), Datum::Unknown | Datum::List(_)) if domain.allows(value) => {
                    self.stated(value, domain)?
                }
                _ if domain.map_or(!value.is_yes(), |domain| domain.allows(value)) => value.into(),
                _ => {
                    let place = self.grid.place(kind, index).expect("a number has its place");
                    return Err(misplaced(declaration.name(), place, value, domain));
                }
            });
        }
        Ok(Field::new(kind, values).into())
    }

    fn is_solving(&self) -> bool {
        self.unknown.contains(&true)
    }

    /// A value that the board states, with a fresh unknown for each `?`.
    fn stated(&mut self, value: &Datum, domain: &Domain) -> Outcome<Value> {
        match value {
            Datum::Unknown if self.is_solving() => {
                // No clue counts past this, and sums of such clues must stay in range.
                let values = if domain.values == Values::NUMBER {
                    Values::Range(0, 1_000_000)
                } else {
                    domain.values.clone()
                };
                let slot = self.new_slot(
                    Arc::new(Domain { values, is_list: false, optional: false }),
                    Role::Helper,
                )?;
                self.hidden_clues.push(slot.var);
                Ok(self.slot_value(&slot))
            }
            Datum::List(items) => items
                .iter()
                .map(|item| self.stated(item, domain))
                .collect::<Outcome<Vec<_>>>()
                .map(Value::list),
            _ => Ok(value.into()),
        }
    }

    /// Whether a value is a `?` that may be any number.
    pub(super) fn is_hidden_clue(&self, value: &Value) -> bool {
        matches!(value, Value::Hidden)
            || matches!(value, Value::Amount(term) if term.as_var().is_some_and(|var| self.hidden_clues.contains(&var)))
    }

    fn clue(&mut self, layer: usize, clue: &Clue, specs: &[&DomainSpec]) -> Outcome<Value> {
        let mut fields = Vec::new();
        for (index, spec) in specs.iter().enumerate() {
            let domain = self.with_locals(&[], |this| this.domain(spec))?;
            let value = match clue.fields.get(index).unwrap_or(&Datum::None) {
                Datum::None if domain.values == Values::Flag && !domain.is_list => {
                    &Datum::Flag(false)
                }
                value => value,
            };
            if let Some(&first) =
                clue.cells.first().filter(|_| self.is_solving() && !domain.allows(value))
            {
                return Err(misplaced(
                    self.rules.layers[layer].field_names()[index],
                    first,
                    value,
                    Some(&domain),
                ));
            }
            fields.push(self.stated(value, &domain)?);
        }
        Ok(List {
            clue: Some(Box::new((layer, fields))),
            ..List::of(clue.cells.iter().map(|&cell| cell.into()).collect())
        }
        .into())
    }

    /// The units of a kind.
    pub(crate) fn units(&mut self, kind: usize) -> Outcome<Arc<List>> {
        if let Some(units) = &self.declared.units[kind] {
            return Ok(units.clone());
        }
        let groups = &self.rules.units[kind].groups;
        let units = self.with_locals(&[], |this| {
            let value = this.eval(groups)?;
            let list = this.items(&value)?;
            let units = list.sure()?.iter().enumerate().map(|(index, group)| match group {
                Value::List(places)
                    if places.sure()?.iter().all(|item| matches!(item, Value::Place(_))) =>
                {
                    Ok(List { unit: Some(Unit { kind, index }), ..List::clone(places) }.into())
                }
                _ => Err(group.is_not("each unit to be a list of places")),
            });
            units.collect::<Outcome<Vec<Value>>>()
        });
        let units = Arc::new(List::of(self.at(groups.span, units)?));
        self.declared.units[kind] = Some(units.clone());
        Ok(units)
    }
}

/// The error for a board that states a value where the rules allow another, or none.
pub(crate) fn misplaced(name: &str, place: Place, value: &Datum, domain: Option<&Domain>) -> Error {
    Error::Board(Diagnostic::new(match (domain, value) {
        (None, _) => format!("{place} cannot have a `{name}`, but the board gives it {value}"),
        (Some(domain), Datum::None) => {
            format!("the board gives no `{name}` for {place}; expected {domain}")
        }
        (Some(domain), _) => format!("the `{name}` of {place} is {value}; expected {domain}"),
    }))
}
