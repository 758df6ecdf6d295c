//! What expressions evaluate to: known values, and values that depend on unknowns.

use std::sync::{Arc, OnceLock};

use cluework_engine::geometry::{Grid, Place, PlaceKind, Step};
use cluework_engine::model::Unit;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::term::Term;
use super::{Outcome, fault};
use crate::Datum;

/// Two whole words: moving values about is much of the evaluator's work.
#[derive(Clone, Debug)]
#[repr(u64)]
pub(crate) enum Value {
    None,
    /// A `?` clue, where a board is only read and not solved.
    Hidden,
    Flag(bool),
    Number(i64),
    Word(Arc<SmolStr>),
    Place(Place),
    Step(Step),
    /// An unknown yes or no.
    Condition(Term),
    /// An unknown number.
    Amount(Term),
    /// The value beside the condition that holds. Exactly one does, and none holds further cases.
    Cases(Arc<Vec<(Term, Value)>>),
    List(Arc<List>),
    Field(Arc<Field>),
    /// A connected group whose cells are unknown, or a layer's values over one.
    Group(Arc<Group>),
    Define(usize),
    Hook(Arc<SmolStr>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Whether each item is in the list; empty if all are.
    pub guards: Vec<Term>,
    /// The unit that it is.
    pub unit: Option<Unit>,
    /// The unit that it has an item for each place of.
    pub spans: Option<Unit>,
    /// The value that its places share in the layer that it came from.
    pub label: Option<Datum>,
    /// The layer and the fields of the clue object that it is.
    pub clue: Option<Box<(usize, Vec<Value>)>>,
    /// The kind of place that it holds all of.
    pub whole: Option<PlaceKind>,
    /// Whether it came from `layer in places`.
    pub is_sample: bool,
    /// How deep lists nest in it, and how many items they hold in all.
    pub extent: (usize, usize),
    /// For a list of lists, the positions of those that hold each place.
    pub holders: OnceLock<Box<Holders>>,
}

type Holders = FxHashMap<Place, SmallVec<[usize; 4]>>;

/// A value at each place of one kind: a layer, or an expression over layers.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub kind: PlaceKind,
    pub values: Vec<Value>,
    pub is_flag: bool,
    /// Whether, as a graph, it has a node for the outside of the board.
    pub with_outside: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub graph: usize,
    pub node: usize,
    pub sample: Option<Arc<Field>>,
}

impl Field {
    pub(crate) fn new(kind: PlaceKind, values: Vec<Value>) -> Self {
        Self { kind, is_flag: values.iter().all(Value::is_flag), values, with_outside: false }
    }

    /// Its value off the board.
    pub(crate) fn absent(&self) -> Value {
        if self.is_flag { Value::Flag(false) } else { Value::None }
    }

    /// Its value at a place of its kind on the board.
    #[inline]
    pub(crate) fn get(&self, grid: Grid, place: Place) -> Option<&Value> {
        self.values.get(grid.index(place).filter(|_| place.kind == self.kind)?)
    }

    pub(crate) fn at(&self, grid: Grid, place: Place) -> Outcome<Value> {
        if place.kind != self.kind {
            let (wanted, found) = (self.kind.name(), place.kind.name());
            return Err(fault(format!(
                "this layer has a value for each {wanted}, but {place} is a {found}"
            )));
        }
        Ok(grid.index(place).map_or_else(|| self.absent(), |index| self.values[index].clone()))
    }
}

impl List {
    #[inline]
    pub(crate) fn of(items: Vec<Value>) -> Self {
        let inner = items.iter().map(Value::extent);
        let (depth, size) = inner
            .fold((0, items.len()), |all, one| (all.0.max(one.0), all.1.saturating_add(one.1)));
        Self { items, extent: (depth + 1, size), ..Self::default() }
    }

    /// Items with the conditions under which they are in the list.
    pub(crate) fn guarded(entries: impl IntoIterator<Item = (Term, Value)>) -> Self {
        let entries = entries.into_iter();
        let mut list = Entries::with_capacity(entries.size_hint().0);
        entries.for_each(|(guard, item)| list.push(guard, item));
        list.finish()
    }

    pub(crate) fn entries(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Term, &Value)> + ExactSizeIterator {
        self.items
            .iter()
            .enumerate()
            .map(|(at, item)| (self.guards.get(at).copied().unwrap_or(Term::TRUE), item))
    }

    /// The items, if the answer has no say in which there are.
    pub(crate) fn sure(&self) -> Outcome<&[Value]> {
        if self.guards.is_empty() {
            return Ok(&self.items);
        }
        Err(fault("the items of this list depend on the answer, but here they must be known"))
    }

    pub(crate) fn places(&self) -> Outcome<Vec<Place>> {
        let mut places = Vec::with_capacity(self.items.len());
        for item in self.sure()? {
            places.push(item.place()?);
        }
        Ok(places)
    }

    /// The positions of the lists in this one that hold a place.
    pub(crate) fn holding(&self, place: Place) -> &[usize] {
        let holders = self.holders.get_or_init(|| {
            let room = self.extent.1.min(1024);
            let mut holders = Holders::with_capacity_and_hasher(room, Default::default());
            for (position, item) in self.items.iter().enumerate() {
                item.each_place(&mut |held| {
                    let positions = holders.entry(held).or_default();
                    if positions.last() != Some(&position) {
                        positions.push(position);
                    }
                });
            }
            Box::new(holders)
        });
        holders.get(&place).map_or(&[], SmallVec::as_slice)
    }
}

/// A list while it is being made.
pub(crate) struct Entries {
    items: Vec<Value>,
    /// Empty until an item may be missing.
    guards: Vec<Term>,
}

impl Entries {
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self { items: Vec::with_capacity(items), guards: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, guard: Term, item: Value) {
        if guard == Term::FALSE {
            return;
        }
        if guard != Term::TRUE || !self.guards.is_empty() {
            self.guards.resize(self.items.len(), Term::TRUE);
            self.guards.push(guard);
        }
        self.items.push(item);
    }

    #[inline]
    pub(crate) fn finish(self) -> List {
        List { guards: self.guards, ..List::of(self.items) }
    }
}

impl From<List> for Value {
    #[inline]
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}

impl From<Field> for Value {
    fn from(field: Field) -> Self {
        Self::Field(Arc::new(field))
    }
}

impl From<Place> for Value {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

impl From<Step> for Value {
    fn from(step: Step) -> Self {
        Self::Step(step)
    }
}

impl From<Option<Place>> for Value {
    fn from(place: Option<Place>) -> Self {
        place.map_or(Self::None, Self::Place)
    }
}

impl From<&Datum> for Value {
    #[inline]
    fn from(datum: &Datum) -> Self {
        match datum {
            Datum::None => Self::None,
            Datum::Unknown => Self::Hidden,
            Datum::Flag(flag) => Self::Flag(*flag),
            Datum::Number(number) => Self::Number(*number),
            Datum::Word(word) => Self::word(word.clone()),
            Datum::Place(place) => Self::Place(*place),
            Datum::Step(step) => Self::Step(*step),
            Datum::List(items) => Self::list(items.iter()),
        }
    }
}

impl Value {
    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        List::of(items.into_iter().map(Into::into).collect()).into()
    }

    #[inline]
    pub(crate) fn places(places: &[Place]) -> Self {
        let items = places.iter().map(|&place| Self::Place(place)).collect();
        List { items, extent: (1, places.len()), ..List::default() }.into()
    }

    pub(crate) fn word(text: impl Into<SmolStr>) -> Self {
        Self::Word(Arc::new(text.into()))
    }

    #[inline]
    pub(crate) fn condition(term: Term) -> Self {
        term.as_constant().map_or(Self::Condition(term), |value| Self::Flag(value != 0))
    }

    pub(crate) fn is_flag(&self) -> bool {
        matches!(self, Self::Flag(_) | Self::Condition(_))
    }

    /// How deep lists nest in it, and how many items they hold in all.
    #[inline]
    pub(super) fn extent(&self) -> (usize, usize) {
        match self {
            Self::List(list) => list.extent,
            Self::Cases(cases) => Self::extent_of_cases(cases),
            _ => (0, 0),
        }
    }

    fn extent_of_cases(cases: &[(Term, Self)]) -> (usize, usize) {
        let extents = cases.iter().map(|case| case.1.extent());
        extents.fold((0, 0), |all, one| (all.0.max(one.0 + 1), all.1.saturating_add(one.1)))
    }

    /// Whether it means yes, if that is plain to see.
    #[inline]
    pub(crate) fn plain_truth(&self) -> Option<Term> {
        match *self {
            Self::None => Some(Term::FALSE),
            Self::Flag(flag) => Some(flag.into()),
            Self::Condition(term) => Some(term),
            Self::Hidden | Self::Number(_) | Self::Amount(_) => Some(Term::TRUE),
            Self::Word(_) | Self::Place(_) | Self::Step(_) => Some(Term::TRUE),
            _ => None,
        }
    }

    /// The term of a number or a flag.
    #[inline]
    pub(crate) fn term(&self) -> Option<Term> {
        match *self {
            Self::Flag(flag) => Some(Term::constant(flag.into())),
            Self::Number(number) => Some(Term::constant(number)),
            Self::Condition(term) | Self::Amount(term) => Some(term),
            _ => None,
        }
    }

    /// The value, if nothing in it is unknown. A layer gives the list of its values.
    pub(crate) fn known(&self) -> Option<Datum> {
        let all =
            |items: &[Self]| items.iter().map(Self::known).collect::<Option<_>>().map(Datum::List);
        Some(match self {
            Self::None => Datum::None,
            Self::Hidden => Datum::Unknown,
            Self::Flag(flag) => Datum::Flag(*flag),
            Self::Number(number) => Datum::Number(*number),
            Self::Word(word) => Datum::Word(SmolStr::clone(word)),
            Self::Place(place) => Datum::Place(*place),
            Self::Step(step) => Datum::Step(*step),
            Self::List(list) if list.guards.is_empty() => all(&list.items)?,
            Self::Field(field) => all(&field.values)?,
            _ => return None,
        })
    }

    /// The value with a `?` for each unknown, so that it outlives the terms that it came from.
    pub(super) fn shown(&self) -> Self {
        match self {
            Self::Condition(_) | Self::Amount(_) | Self::Cases(_) | Self::Group(_) => Self::Hidden,
            Self::List(list) => {
                let all = |items: &[Self]| items.iter().map(Self::shown).collect();
                let clue = list.clue.as_ref().map(|clue| Box::new((clue.0, all(&clue.1))));
                List { items: all(&list.items), guards: Vec::new(), clue, ..List::clone(list) }
                    .into()
            }
            Self::Field(field) => {
                Field::new(field.kind, field.values.iter().map(Self::shown).collect()).into()
            }
            known => known.clone(),
        }
    }

    pub(crate) fn datum(&self) -> Outcome<Datum> {
        self.known().ok_or_else(|| self.is_not("a value that the puzzle fixes"))
    }

    pub(crate) fn number(&self) -> Outcome<i64> {
        match *self {
            Self::Number(number) => Ok(number),
            Self::Flag(flag) => Ok(flag.into()),
            _ => Err(self.is_not("a known number")),
        }
    }

    #[inline]
    pub(crate) fn place(&self) -> Outcome<Place> {
        if let Self::Place(place) = *self { Ok(place) } else { Err(self.is_not("a place")) }
    }

    pub(crate) fn step(&self) -> Outcome<Step> {
        if let Self::Step(step) = *self { Ok(step) } else { Err(self.is_not("a direction")) }
    }

    pub(crate) fn field(&self) -> Outcome<&Arc<Field>> {
        if let Self::Field(field) = self { Ok(field) } else { Err(self.is_not("a layer")) }
    }

    /// The places that it is or holds, at any depth.
    pub(crate) fn places_within(&self) -> Vec<Place> {
        let mut places = Vec::new();
        self.each_place(&mut |place| places.push(place));
        places
    }

    fn each_place(&self, visit: &mut impl FnMut(Place)) {
        match self {
            Self::Place(place) => visit(*place),
            Self::List(list) => list.items.iter().for_each(|item| item.each_place(visit)),
            _ => {}
        }
    }

    /// The error for finding this where something else was wanted.
    #[cold]
    pub(crate) fn is_not(&self, wanted: &str) -> crate::Error {
        fault(format!("expected {wanted}, but this is {}", self.describe()))
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::None => "`none`".into(),
            Self::Hidden => "a hidden clue".into(),
            Self::Flag(_) => "a yes or no".into(),
            Self::Condition(_) => "a yes or no that depends on the answer".into(),
            Self::Number(number) => format!("the number {number}"),
            Self::Word(word) => format!("the word \"{word}\""),
            Self::Place(place) => format!("the {} {place}", place.kind.name()),
            Self::Step(_) => "a direction".into(),
            Self::Amount(_) => "a number that depends on the answer".into(),
            Self::Cases(_) | Self::Group(_) => "something that depends on the answer".into(),
            Self::List(_) if self.known().is_none() => "a list that depends on the answer".into(),
            Self::List(_) => "a list".into(),
            Self::Field(field) => {
                format!("a whole layer, with a value for each {}", field.kind.name())
            }
            Self::Define(_) | Self::Hook(_) => "a function that has not been called".into(),
        }
    }
}
