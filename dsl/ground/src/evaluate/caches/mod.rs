//! Works out each part of the rules once for a size, or once for a board.
//!
//! *Geometry* is whatever reads no layer: `ray(c, d)`, `windows(2, 2)`, or a loop or a definition
//! that is made of such things. Its values go into a cache that all boards of one size share, so
//! for later boards only the reads of the board are left. Other costly values are kept for one
//! board: those of definitions, and of expressions that a loop repeats. So an author need not think
//! about how often something is worked out.
//!
//! A board's model must not depend on the boards before it. So what is kept for one board is chosen
//! by its work apart from geometry, and geometry makes no formulas.

mod key;

use cluework_engine::model::Unit;
use cluework_language::syntax::{Expr, Reuse};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub(super) use self::key::Source;
use self::key::{Key, Query, is_scalar};
use super::Evaluator;
use crate::Outcome;
use crate::value::Value;

/// A value that took fewer steps is cheaper to work out again than to keep.
const WORTH_KEEPING: u64 = 10;
/// How many more entries than uses a source may have, before only its costliest values are kept.
const TRIAL_ENTRIES: u32 = 100;
/// As [`WORTH_KEEPING`], for geometry, which may serve many boards.
const WORTH_SHARING: u64 = 6;
/// How many items the values of one cache, and their inputs, may hold in all.
const MAX_ITEMS: usize = 2_000_000;

struct Entry {
    value: Value,
    /// What working it out added to `Evaluator::counted`, as one count.
    counted: Option<Option<Unit>>,
    looked_off_board: bool,
}

/// How many entries a source has, and how often one has been used.
#[derive(Clone, Copy, Default)]
struct Record {
    entries: u32,
    uses: u32,
}

/// Values, by what worked them out and from what.
#[derive(Default)]
pub(crate) struct Cache {
    entries: IndexMap<Key, Entry, FxBuildHasher>,
    /// By [`Source::number`], how each source has fared.
    sources: Vec<Record>,
    items: usize,
    /// The work that the entries took.
    work: u64,
}

impl Cache {
    pub(crate) fn is_full(&self) -> bool {
        self.items >= MAX_ITEMS
    }

    /// No less than the work that the cache saves a board.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    fn get(&mut self, source: Source, inputs: &[Value]) -> Option<&Entry> {
        let record = self.sources.get_mut(source.number()).filter(|record| record.entries > 0)?;
        let entry = self.entries.get(&Query(source, inputs))?;
        record.uses = record.uses.saturating_add(1);
        Some(entry)
    }

    /// The least work for which a value of this source is kept. It rises while none is used.
    fn worth_keeping(&self, source: Source) -> u64 {
        let Record { entries, uses } =
            self.sources.get(source.number()).copied().unwrap_or_default();
        if entries > TRIAL_ENTRIES.saturating_add(uses) {
            16 * WORTH_KEEPING
        } else {
            WORTH_KEEPING
        }
    }

    fn keep(&mut self, source: Source, inputs: &[Value], entry: Entry, work: u64) {
        let size = |value: &Value| match value {
            Value::Field(field) => field.values.len(),
            _ => value.extent().1,
        };
        if !self.is_full() {
            // An input that is not kept elsewhere costs its first level at least.
            let held = inputs.iter().map(|input| size(input).min(64)).sum::<usize>();
            self.items += 24 + held + size(&entry.value);
            self.work += 1 + work;
            self.sources.resize(self.sources.len().max(source.number() + 1), Record::default());
            self.sources[source.number()].entries += 1;
            self.entries.insert(Key(source, inputs.iter().cloned().collect()), entry);
        }
    }
}

/// The caches of one evaluator.
#[derive(Default)]
pub(crate) struct Caches {
    pub for_size: Cache,
    for_board: Cache,
    /// The work so far that went into geometry.
    geometry_work: u64,
    /// Whether geometry is being worked out, so that every value in hand is geometry too.
    is_in_geometry: bool,
}

impl Evaluator<'_> {
    /// Whether [`Self::reusing`] may keep the value of an expression.
    #[inline]
    pub(super) fn may_reuse(&self, expr: &Expr) -> Option<Reuse> {
        expr.reuse.filter(|&reuse| reuse.is_repeated || self.program.staging.is_geometry(reuse))
    }

    /// The value of an expression, by the locals that it uses.
    pub(super) fn reusing(&mut self, expr: &Expr, reuse: Reuse) -> Outcome<Value> {
        let mut inputs = SmallVec::<[Value; 4]>::new();
        let mut locals = reuse.locals;
        while locals != 0 {
            inputs.push(self.locals()[locals.trailing_zeros() as usize].clone());
            locals &= locals - 1;
        }
        // A call is kept by its arguments, and arithmetic on places is quicker than a look-up.
        let is_geometry = self.program.staging.is_geometry(reuse);
        let is_shared = is_geometry && (expr.is_loop() || reuse.locals == 0);
        self.once(Source::Expr(reuse.id), is_shared, &inputs, |this| this.compute(expr))
    }

    /// What `work_out` gives, which depends on `inputs` alone and, unless it `is_geometry`, on the
    /// board.
    #[inline]
    pub(super) fn once(
        &mut self,
        source: Source,
        is_geometry: bool,
        inputs: &[Value],
        mut work_out: impl FnMut(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let is_shared = self.caches.is_in_geometry || (is_geometry && inputs.iter().all(is_scalar));
        let cache = if is_shared { &mut self.caches.for_size } else { &mut self.caches.for_board };
        let Some(entry) = cache.get(source, inputs) else {
            return self.work_out_and_keep(source, is_shared, inputs, &mut work_out);
        };
        self.counted.extend(entry.counted);
        self.looked_off_board |= entry.looked_off_board;
        Ok(entry.value.clone())
    }

    fn work_out_and_keep(
        &mut self,
        source: Source,
        is_shared: bool,
        inputs: &[Value],
        work_out: &mut dyn FnMut(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let steps_before = self.lowering.meter.budget().used();
        let geometry_before = self.caches.geometry_work;
        let counted_before = self.counted.len();
        let had_looked = std::mem::take(&mut self.looked_off_board);
        let was_in_geometry = std::mem::replace(&mut self.caches.is_in_geometry, is_shared);

        let outcome = work_out(self);

        self.caches.is_in_geometry = was_in_geometry;
        let looked_off_board = self.looked_off_board;
        self.looked_off_board |= had_looked;
        let value = outcome?;
        let steps = self.lowering.meter.budget().used() - steps_before;

        let cache = if is_shared {
            self.caches.geometry_work = geometry_before + steps;
            // A list is always kept, because it is an input by its address.
            let is_worth = steps >= WORTH_SHARING || !is_scalar(&value);
            is_worth.then_some(&mut self.caches.for_size)
        } else {
            let own_steps = steps - (self.caches.geometry_work - geometry_before);
            let is_worth = own_steps >= self.caches.for_board.worth_keeping(source);
            is_worth.then_some(&mut self.caches.for_board)
        };
        if let Some(cache) = cache {
            let counts = &self.counted[counted_before.min(self.counted.len())..];
            let counted = counts.first().map(|_| only_unit(counts));
            let entry = Entry { value: value.clone(), counted, looked_off_board };
            cache.keep(source, inputs, entry, steps);
        }
        Ok(value)
    }
}

/// The unit that every count was over, if there is one.
pub(crate) fn only_unit(counted: &[Option<Unit>]) -> Option<Unit> {
    let first = *counted.first()?;
    first.filter(|_| counted.iter().all(|&other| other == first))
}
