//! The places that the rules define for one board: those of a kind, or the pieces that a division
//! chooses from.

use std::sync::{Arc, OnceLock};

use cluework_engine::geometry::{Grid, Place, PlaceKind};
use cluework_language::{Datum, Site};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::Outcome;
use crate::value::{List, Value};

/// A list of defined places, which are numbered by their positions in it.
#[derive(Debug)]
pub struct DefinedPlaces {
    /// Each place as the list of its parts.
    pub(crate) items: Arc<List>,
    grid: Grid,
    /// Solving needs no names, so they are made when first asked for.
    names: OnceLock<Names>,
    /// If each place is a list of cells, the number of each such list.
    by_cells: OnceLock<Option<FxHashMap<Cells, usize>>>,
}

type Cells = SmallVec<[Place; 6]>;

fn cells_of(value: &Value) -> Option<Cells> {
    let Value::List(list) = value else { return None };
    let cell = |item: &Value| match *item {
        Value::Place(cell) if cell.kind == PlaceKind::Cell => Some(cell),
        _ => None,
    };
    list.guards.is_empty().then(|| list.items.iter().map(cell).collect())?
}

#[derive(Debug)]
struct Names {
    own: IndexMap<SmolStr, usize, FxBuildHasher>,
    /// For each link, the place that runs along it, unless several do.
    along: FxHashMap<Place, Option<usize>>,
}

impl DefinedPlaces {
    pub(crate) fn new(items: List, grid: Grid) -> Self {
        Self { items: Arc::new(items), grid, names: OnceLock::new(), by_cells: OnceLock::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.items.items.len()
    }

    /// The place with this number, by its name.
    pub fn site(&self, index: usize) -> Site {
        let item = self.items.items[index].known().unwrap_or_default();
        Site::Named(Site::name_of(&item, self.grid.tiling))
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let mut names = Names { own: IndexMap::default(), along: FxHashMap::default() };
            for index in 0..self.count() {
                let site = self.site(index);
                for link in site.links(self.grid) {
                    names.along.entry(link).and_modify(|only| *only = None).or_insert(Some(index));
                }
                names.own.entry(site.to_string().into()).or_insert(index);
            }
            names
        })
    }

    /// The number of the place that has this name, or has these parts in the opposite order.
    pub fn named(&self, name: &str) -> Option<usize> {
        let own = &self.names().own;
        let reversed = || Vec::from_iter(name.rsplit('-')).join("-");
        own.get(name).or_else(|| own.get(reversed().as_str())).copied()
    }

    /// As [`Self::named`]. A place may also be named by a link that only it runs along.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.named(name).or_else(|| *self.names().along.get(&self.grid.named(name)?)?)
    }

    /// The number of the place that a list has the parts of.
    pub(crate) fn with_parts(&self, parts: &Value) -> Outcome<Option<usize>> {
        let by_cells = self.by_cells.get_or_init(|| {
            let places = self.items.items.iter().enumerate().rev();
            places.map(|(index, place)| Some((cells_of(place)?, index))).collect()
        });
        let is_none = |item: &Value| matches!(item, Value::None);
        match (by_cells, cells_of(parts), parts) {
            (Some(by_cells), Some(cells), _) => {
                let reversed = || by_cells.get(&Cells::from_iter(cells.iter().rev().copied()));
                Ok(by_cells.get(&cells).or_else(reversed).copied())
            }
            (Some(_), _, Value::List(list))
                if list.sure().is_ok_and(|it| it.iter().any(is_none)) =>
            {
                Ok(None)
            }
            _ => Ok(self.with_name_of(&parts.datum()?)),
        }
    }

    fn with_name_of(&self, parts: &Datum) -> Option<usize> {
        // A rectangle is named by its corners only if its cells come in reading order.
        let named = |parts: &Datum| self.named(&Site::name_of(parts, self.grid.tiling));
        named(parts).or_else(|| named(&Datum::List(parts.items().iter().rev().cloned().collect())))
    }

    /// The numbers of the places that have a cell among their parts, in order.
    pub fn holding(&self, cell: Place) -> &[usize] {
        self.items.holding(cell)
    }

    pub(crate) fn item(&self, index: usize) -> &Value {
        &self.items.items[index]
    }
}
