//! The bit-parallel core, for models made of containers and conflicts.
//!
//! Its general shape is [`planes`]; [`lanes`], [`flags`] and [`parts`] are faster but narrower, and
//! only [`quotas`] takes containers that hold several. Each is compiled for portable and for native
//! vectors from one source, so both paths make the same choices.

mod bitset;
mod descent;
mod flags;
mod lanes;
mod layout;
mod parts;
mod planes;
mod quotas;
#[cfg(test)]
mod tests;
mod vector;

use descent::Descent;
pub(super) use descent::{Outcome, Request};
use flags::Flags;
use lanes::Lanes;
use layout::Layout;
use parts::Parts;
use planes::Planes;
use quotas::Quotas;
use vector::{Job, Vector};

use super::Core;
use crate::budget::Spent;
use crate::model::{Lit, Model, Stage};

/// Lanes are unrolled for this many planes, and for the most that fit.
const FEW_PLANES: usize = 9;

/// The core, ready for models with the same variables and shared stage.
pub(super) trait Prepared: Send {
    /// Takes on a model's own stage. Gives the shape that will search it, or none
    /// if it is beyond this core.
    fn load(&mut self, own: &Stage) -> Option<Core>;

    /// Searches the model last loaded.
    fn search(&mut self, request: Request<'_, '_>, portable: bool) -> Result<Outcome, Spent>;
}

/// Builds the tables for a model's variables and its shared stage, if they suit this core.
pub(super) fn prepare(model: &Model) -> Option<Box<dyn Prepared>> {
    model.constraints().next().is_none().then_some(())?;
    let layout = Layout::of(model)?;
    match layout.cells.div_ceil(64) {
        ..=2 => Searcher::<2>::prepare(model, layout),
        3..=4 => Searcher::<4>::prepare(model, layout),
        5..=12 => Searcher::<12>::prepare(model, layout),
        _ => None,
    }
}

/// Tables and buffers for models of at most `64 * W` cells.
#[derive(Default)]
struct Searcher<const W: usize> {
    shared: planes::Tables<W>,
    lanes: Option<Box<lanes::Tables>>,
    /// The shared tables with an own stage added.
    extended: planes::Tables<W>,
    is_extended: bool,
    /// The own stage, if it only divides flags. `extended` is then made when it is needed.
    parts: Parts<W>,
    is_divided: bool,
    /// If the own stage only states facts, those of both stages.
    facts: Vec<Lit>,
    descent: Descent,
    planes_stack: planes::Stack<W>,
    flags_stack: Vec<flags::Position<W>>,
    quotas_stack: quotas::Stack<W>,
    few_lanes_stack: Vec<lanes::Position<FEW_PLANES>>,
    lanes_stack: Vec<lanes::Position<{ lanes::MAX_SIZE }>>,
}

impl<const W: usize> Searcher<W> {
    fn prepare(model: &Model, layout: Layout) -> Option<Box<dyn Prepared>> {
        let mut shared = planes::Tables::<W>::new(model, layout);
        shared.add(model.shared())?;
        Some(Box::new(Self { lanes: lanes::Tables::of(&shared), shared, ..Self::default() }))
    }
}

impl<const W: usize> Prepared for Searcher<W> {
    fn load(&mut self, own: &Stage) -> Option<Core> {
        self.is_divided = self.parts.load(&self.shared, own).is_some();
        self.is_extended = !own.containers.is_empty()
            || !own.constraints.is_empty()
            || own.clauses.iter().any(|clause| clause.lits.len() != 1);
        if !self.is_extended {
            self.facts.clone_from(&self.shared.facts);
            self.facts.extend(own.clauses.iter().map(|clause| clause.lits[0]));
            return Some(if self.lanes.is_some() { Core::Lanes } else { Core::Planes });
        }
        if !self.is_divided {
            self.extended.copy_from(&self.shared);
            self.extended.add(own)?;
        }
        Some(Core::Planes)
    }

    fn search(&mut self, mut request: Request<'_, '_>, portable: bool) -> Result<Outcome, Spent> {
        if self.is_divided {
            if request.chance.is_none()
                && let job = (&mut self.parts, &self.shared, &mut request)
                && let Some(outcome) = vector::dispatch(job, portable)?
            {
                return Ok(outcome);
            }
            self.extended.copy_from(&self.shared);
            for &cells in self.parts.cells() {
                self.extended.add_exclusive(0, cells, true).expect("the parts had room");
            }
        }
        let (tables, lanes, facts) = if self.is_extended {
            (&self.extended, None, &self.extended.facts)
        } else {
            (&self.shared, self.lanes.as_deref(), &self.facts)
        };
        let task = Task { descent: &mut self.descent, layout: tables.layout, facts, request };
        match lanes {
            _ if !tables.quotas.is_empty() => {
                vector::dispatch((task, tables, &mut self.quotas_stack), portable)
            }
            Some(lanes) if tables.layout.planes <= FEW_PLANES => {
                vector::dispatch((task, lanes, &mut self.few_lanes_stack), portable)
            }
            Some(lanes) => vector::dispatch((task, lanes, &mut self.lanes_stack), portable),
            None if Flags::takes(tables) => {
                vector::dispatch((task, tables, &mut self.flags_stack), portable)
            }
            None => vector::dispatch((task, tables, &mut self.planes_stack), portable),
        }
    }
}

/// What a search needs beside the tables and the stack of its shape.
struct Task<'a, 'v> {
    descent: &'a mut Descent,
    layout: Layout,
    facts: &'a [Lit],
    request: Request<'a, 'v>,
}

impl<const P: usize> Job for (Task<'_, '_>, &lanes::Tables, &mut Vec<lanes::Position<P>>) {
    type Output = Result<Outcome, Spent>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (task, tables, stack) = self;
        let shape = &mut Lanes::<V, P>::new(tables, task.layout, stack);
        task.descent.run(shape, task.layout, task.facts, task.request)
    }
}

impl<const W: usize> Job for (Task<'_, '_>, &planes::Tables<W>, &mut planes::Stack<W>) {
    type Output = Result<Outcome, Spent>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (task, tables, stack) = self;
        task.descent.run(&mut Planes::new(tables, stack), task.layout, task.facts, task.request)
    }
}

impl<const W: usize> Job for (Task<'_, '_>, &planes::Tables<W>, &mut Vec<flags::Position<W>>) {
    type Output = Result<Outcome, Spent>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (task, tables, stack) = self;
        task.descent.run(&mut Flags::new(tables, stack), task.layout, task.facts, task.request)
    }
}

impl<const W: usize> Job for (Task<'_, '_>, &planes::Tables<W>, &mut quotas::Stack<W>) {
    type Output = Result<Outcome, Spent>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (task, tables, stack) = self;
        task.descent.run(&mut Quotas::new(tables, stack), task.layout, task.facts, task.request)
    }
}
