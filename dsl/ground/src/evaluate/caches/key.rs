//! What a cached value is found by.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cluework_language::Builtin;
use indexmap::Equivalent;
use smallvec::SmallVec;

use crate::value::Value;

/// What has worked a value out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Builtin(Builtin),
    /// The definition at this position in the rules.
    Define(u32),
    /// The expression with this `Reuse::id`.
    Expr(u32),
    /// `division[cell]`
    Piece,
}

impl Source {
    /// A small number that no other source has.
    #[inline]
    pub(super) fn number(self) -> usize {
        match self {
            Self::Piece => 0,
            Self::Builtin(builtin) => 3 * builtin as usize + 3,
            Self::Define(define) => 3 * define as usize + 1,
            Self::Expr(id) => 3 * id as usize + 2,
        }
    }
}

/// A source with its inputs. It keeps them alive, so that no other value gets their addresses.
pub(super) struct Key(pub Source, pub SmallVec<[Value; 2]>);

/// A [`Key`] to look for.
pub(super) struct Query<'v>(pub Source, pub &'v [Value]);

/// Whether a value is known, and means the same on every board.
pub(super) fn is_scalar(value: &Value) -> bool {
    use Value::{Flag, None, Number, Place, Step, Word};
    matches!(value, None | Flag(_) | Number(_) | Word(_) | Place(_) | Step(_))
}

/// What tells one input from another: a list or a layer by its address, anything else by value.
#[derive(PartialEq, Hash)]
enum Identity<'v> {
    Word(&'v str),
    Place(cluework_engine::geometry::Place),
    Term(crate::term::Term),
    Bits(u64),
}

#[inline]
fn identity(value: &Value) -> Identity<'_> {
    Identity::Bits(match value {
        Value::Word(word) | Value::Hook(word) => return Identity::Word(word),
        Value::Place(place) => return Identity::Place(*place),
        Value::Condition(term) | Value::Amount(term) => return Identity::Term(*term),
        Value::None | Value::Hidden => 0,
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => *number as u64,
        Value::Step(step) => u64::from(step.down as u16) << 16 | u64::from(step.right as u16),
        Value::Pieces(position) | Value::Define(position) => *position as u64,
        Value::Cases(cases) => Arc::as_ptr(cases).addr() as u64,
        Value::List(list) => Arc::as_ptr(list).addr() as u64,
        Value::Field(field) => Arc::as_ptr(field).addr() as u64,
        Value::Group(group) => Arc::as_ptr(group).addr() as u64,
    })
}

impl Hash for Query<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.number());
        self.1.iter().for_each(|input| identity(input).hash(state));
    }
}

impl Equivalent<Key> for Query<'_> {
    #[inline]
    fn equivalent(&self, key: &Key) -> bool {
        let is_same = |(a, b): (&Value, &Value)| {
            std::mem::discriminant(a) == std::mem::discriminant(b) && identity(a) == identity(b)
        };
        self.0 == key.0 && self.1.len() == key.1.len() && self.1.iter().zip(&key.1).all(is_same)
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        Query(self.0, &self.1).hash(state);
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Query(self.0, &self.1).equivalent(other)
    }
}

impl Eq for Key {}
