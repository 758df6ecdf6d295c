//! Keeps the results of costly calls of definitions, so that an author need not think about how
//! often one is asked.

use std::sync::Arc;

use cluework_engine::model::Unit;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::value::Value;
use super::{Evaluator, Outcome};
use crate::Datum;

/// A call that took fewer steps is cheaper to repeat than to keep.
const WORTH_KEEPING: u64 = 32;
/// How many items the kept results and their arguments may hold in all.
const MAX_ITEMS: usize = 4_000_000;

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Single(Datum),
    Address(usize),
}

struct Kept {
    result: Value,
    counted: Vec<Option<Unit>>,
    /// Held so that no other value gets their addresses.
    _arguments: SmallVec<[Value; 2]>,
}

#[derive(Default)]
pub(super) struct Results {
    costly: FxHashSet<usize>,
    kept: FxHashMap<(usize, SmallVec<[Identity; 2]>), Kept>,
    items: usize,
}

fn identity(value: &Value) -> Option<Identity> {
    match value {
        Value::List(list) => Some(Identity::Address(Arc::as_ptr(list).addr())),
        Value::Field(field) => Some(Identity::Address(Arc::as_ptr(field).addr())),
        _ => value.known().map(Identity::Single),
    }
}

impl Evaluator<'_> {
    /// Calls a definition.
    pub(super) fn remembered(&mut self, define: usize, arguments: &[Value]) -> Outcome<Value> {
        let key = || {
            let mut identities = SmallVec::new();
            for argument in arguments {
                identities.push(identity(argument)?);
            }
            Some((define, identities))
        };
        if self.results.costly.contains(&define)
            && let Some(kept) = key().and_then(|key| self.results.kept.get(&key))
        {
            self.counted.extend_from_slice(&kept.counted);
            return Ok(kept.result.clone());
        }
        let (rules, steps, counted) =
            (self.rules, self.out.meter.budget().used(), self.counted.len());
        let result = self.with_locals(arguments, |this| this.eval(&rules.defines[define].body))?;
        if self.out.meter.budget().used() - steps >= WORTH_KEEPING
            && self.results.items < MAX_ITEMS
            && let Some(key) = key()
        {
            let size = |value: &Value| {
                if let Value::Field(field) = value {
                    field.values.len()
                } else {
                    4 + value.extent().1
                }
            };
            let mut counted = self.counted[counted..].to_vec();
            counted.dedup();
            self.results.items +=
                counted.len() + arguments.iter().chain([&result]).map(size).sum::<usize>();
            self.results.costly.insert(define);
            self.results.kept.insert(
                key,
                Kept { result: result.clone(), counted, _arguments: arguments.into() },
            );
        }
        Ok(result)
    }
}
