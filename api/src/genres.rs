//! Finds the built-in rule file that reads a link.

use std::io::Read;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cluework_dsl::board::{Record, Site};
use cluework_dsl::{Diagnostic, Error, Source};
use cluework_engine::budget::Budget;

use crate::built_in::{self, LISTINGS, Listing};
use crate::failure::refusal;
use crate::input::Input;
use crate::loader::Loader;
use crate::rule_file::{RuleFile, Settings};

/// Rules that read no board. They serve to split an input into records, game IDs among them.
const SPLITTER: &str = r#"puzzle "Any link"
param any_side = 1
grid 1 by 1
find any_answer: flag per cell
link tatham("any", "{any_side}")"#;

/// The built-in genres, for links of any of them. Each file is loaded when a link first needs it,
/// and threads can share them.
///
/// ```
/// use cluework_api::{Budget, Genres, SolveRequest, Verdict};
///
/// let genres = Genres::new(Default::default())?;
/// let board = genres.read("https://puzz.link/p?slither/2/1/33")?;
/// assert_eq!(board.solve(&SolveRequest::default(), &Budget::default())?.status, Verdict::Unique);
/// # Ok::<(), cluework_api::Error>(())
/// ```
pub struct Genres {
    loader: Loader,
    settings: Settings,
    reading_budget: Arc<dyn Fn() -> Budget + Send + Sync>,
    splitter: RuleFile,
    /// An entry for each built-in file.
    files: Vec<OnceLock<Result<RuleFile, Error>>>,
    /// What [`readers`] has found so far, since it looks through every file.
    readers: Mutex<Vec<(Site, String, Vec<usize>)>>,
}

impl Genres {
    /// The genres under the plugins and limits of `loader`.
    pub fn new(loader: Loader) -> Result<Self, Error> {
        let source = Source { name: "auto".to_owned(), text: SPLITTER.to_owned() };
        Ok(Self {
            splitter: loader.load(source, &built_in::used)?,
            loader,
            settings: Settings::default(),
            reading_budget: Arc::new(Budget::default),
            files: LISTINGS.iter().map(|_| OnceLock::new()).collect(),
            readers: Mutex::default(),
        })
    }

    /// Sets parameters in every genre. A link of a genre that lacks one is then refused.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, files: LISTINGS.iter().map(|_| OnceLock::new()).collect(), ..self }
    }

    /// As [`RuleFile::with_reading_budget`], for each file that is loaded from now on.
    #[must_use]
    pub fn with_reading_budget(
        self,
        reading_budget: Arc<dyn Fn() -> Budget + Send + Sync>,
    ) -> Self {
        Self { reading_budget, ..self }
    }

    /// Rules of no genre, for a caller that needs some before it has a link.
    pub fn placeholder(&self) -> &RuleFile {
        &self.splitter
    }

    /// Splits a file or a pipe into records of one link each. Errors call it `name`.
    pub fn records<R: Read>(&self, name: &str, input: R) -> impl Iterator<Item = Record> + use<R> {
        self.splitter.format.records(name, input).for_any_rules()
    }

    /// The rule file that reads one of [`Genres::records`].
    pub fn file_for(&self, record: &Record) -> Result<&RuleFile, Error> {
        let (site, genre) = record.genre().map_err(Error::Board)?;
        let readers = self.readers(site, &genre);
        let Some(&first) = readers.first() else {
            return Err(Error::Board(record.locate(missing(site, &genre))));
        };

        // One game of Tatham's may be several genres, which its settings tell apart.
        if site == Site::Tatham {
            for &reader in &readers {
                let file = self.file(reader)?;
                if file.format.knows_settings_of(record) {
                    return Ok(file);
                }
            }
        }
        self.file(first)
    }

    /// The rule file that reads the first link of a text.
    pub fn file_for_text(&self, text: &str) -> Result<&RuleFile, Error> {
        let first = self.records("link", text.as_bytes()).next();
        self.file_for(&first.ok_or_else(|| refusal("there is no link here"))?)
    }

    /// Reads a text that holds one link.
    pub fn read(&self, text: &str) -> Result<Input<'_>, Error> {
        self.file_for_text(text)?.read(text)
    }

    fn readers(&self, site: Site, genre: &str) -> Vec<usize> {
        let mut known = self.readers.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |entry: &&(Site, String, _)| entry.0 == site && entry.1 == genre;
        if let Some((.., readers)) = known.iter().rfind(is_it) {
            return readers.clone();
        }
        let readers = readers(site, genre);
        if site != Site::Fpuzzles && !readers.is_empty() {
            known.push((site, genre.to_owned(), readers.clone()));
        }
        readers
    }

    fn file(&self, position: usize) -> Result<&RuleFile, Error> {
        let loaded = self.files[position].get_or_init(|| {
            let file = self.loader.load(LISTINGS[position].source(), &built_in::used)?;
            file.with_reading_budget(Arc::clone(&self.reading_budget)).with_settings(&self.settings)
        });
        loaded.as_ref().map_err(Error::clone)
    }
}

/// The positions of the files that read a site's genre, the likeliest first.
///
/// A file that goes by the genre's name comes before one that merely reads it too. For f-puzzles
/// it is the file that knows most kinds of clue.
fn readers(site: Site, genre: &str) -> Vec<usize> {
    let reads = |listing: &Listing| match site {
        Site::PuzzLink => listing.links.contains(&("puzzlink", genre)),
        Site::Tatham => listing.links.contains(&("tatham", genre)),
        _ => listing.fpuzzles_keys > 0,
    };
    let mut readers: Vec<usize> = (0..LISTINGS.len()).filter(|&at| reads(&LISTINGS[at])).collect();
    readers.sort_by_key(|&at| {
        let listing = &LISTINGS[at];
        (!listing.goes_by(genre), std::cmp::Reverse(listing.fpuzzles_keys))
    });
    readers
}

fn missing(site: Site, genre: &str) -> Diagnostic {
    let whose = if site == Site::Tatham { "Simon Tatham's game" } else { "the puzz.link genre" };
    let genre: String = genre.chars().take(40).flat_map(char::escape_debug).collect();
    Diagnostic::new(format!("no built-in rule file reads {whose} `{genre}`")).with_help(
        "`engine list` shows the built-in genres, and a rule file of your own can add one",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_genres_that_are_met_are_loaded() {
        let genres = Genres::new(Loader::default()).unwrap();
        let file = genres.file_for_text("https://puzz.link/p?starbattle/4/4/1/000000").unwrap();
        assert_eq!(file.name(), "star-battle");
        assert_eq!(genres.files.iter().filter(|file| file.get().is_some()).count(), 1);
    }

    #[test]
    fn the_index_agrees_with_the_parser() {
        for listing in LISTINGS {
            let file = RuleFile::built_in(listing.name).unwrap();
            let rules = &file.rules;
            assert_eq!((listing.title, listing.family), (rules.title(), rules.family()));
            assert_eq!(listing.aliases, Vec::from_iter(rules.aliases()), "{}", listing.name);
            assert_eq!(listing.about, rules.about(), "{}", listing.name);
            assert_eq!(listing.kind == "game", file.kind().is_game(), "{}", listing.name);
        }
    }
}
