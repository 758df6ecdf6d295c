//! What every verb starts from: loaded rules, and a job for each board of the input.
//!
//! ```text
//! let session = Session::open(&args.input.rules, context)?;
//! session.each(&args.input, |job| {
//!     let board = job.board()?;
//!     let puzzle = job.grounder.ground(&board, &job.budget)?;
//!     if job.is_json() { job.answer(&json!({"status": "…"})) } else { job.out.say("…") }
//!     Ok(Status::Answered)
//! })
//! ```

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use cluework_dsl::board::{self, Board, Format, Record};
use cluework_dsl::draw::{Picture, Progress};
use cluework_dsl::{Datum, Diagnostic, Error, Example, Files, Grounder, Limits, Rules, Source};
use cluework_engine::budget::{Budget, Spent};
use cluework_engine::registry::Registry;
use serde_json::{Value, json};

use crate::args::{Input, Options};
use crate::output::{BOLD, Output, Sink};
use crate::status::Status;
use crate::stop::Allowance;
use crate::{batch, rule_files};

/// What the command was started with.
pub(crate) struct Context {
    pub(crate) registry: Registry,
    pub(crate) options: Options,
    pub(crate) sink: Arc<Sink>,
}

/// A fault in how the command was used.
pub(crate) fn misuse(message: impl Into<String>) -> Error {
    Error::Board(Diagnostic::new(message))
}

impl Context {
    /// For writing outside a batch.
    pub(crate) fn output(&self) -> Output {
        Output::new(&self.sink)
    }

    /// Reports an error that ends the run.
    pub(crate) fn report(&self, error: &Error) -> Status {
        match error {
            Error::Rules(fault) | Error::Board(fault) => self.output().diagnostic(fault),
            Error::Spent(spent) => self.output().error(advice(*spent)),
        }
        Status::of_error(error).0
    }

    /// Loads and checks a rule file, which may be a library.
    pub(crate) fn load(&self, source: Source) -> Result<Rules, Error> {
        self.load_with(source, &rule_files::used)
    }

    /// As [`Context::load`], with another way to find the files that it uses.
    pub(crate) fn load_with(&self, source: Source, files: &Files<'_>) -> Result<Rules, Error> {
        let mut limits = Limits::default();
        for (name, value) in &self.options.raise {
            limits.set(name, *value).map_err(Error::Board)?;
        }
        Rules::load(source, files, &self.registry, limits).map_err(Error::Rules)
    }
}

pub(crate) fn advice(spent: Spent) -> String {
    match spent {
        Spent::Time => format!("{spent}; allow more with --timeout"),
        Spent::Memory => format!("{spent}; allow more with --memory"),
        Spent::Work | Spent::Interrupted => spent.to_string(),
    }
}

/// Who the output is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Each answer of a batch is set apart under its id, and faults go to standard error.
    People,
    /// Each answer is one object, a fault too.
    Json,
    /// Each answer is one bare line, a fault too, so that lines match the input's.
    Lines,
    /// Each answer is bare data, and faults go to standard error.
    Data,
}

/// A rule file, ready for boards.
pub(crate) struct Session<'c> {
    pub(crate) context: &'c Context,
    /// `RULES` as it was typed.
    pub(crate) name: String,
    pub(crate) rules: Arc<Rules>,
    /// It has the preset and each `--set` applied.
    pub(crate) format: Format,
    pub(crate) manner: Manner,
    /// Whether no `FILE` means the empty board, and not the first example.
    pub(crate) starts_empty: bool,
    pub(crate) sink: Arc<Sink>,
}

/// The work on one record.
pub(crate) struct Job<'a, 'r> {
    pub(crate) rules: &'r Arc<Rules>,
    pub(crate) format: &'a Format,
    pub(crate) record: &'a Record,
    /// Its position in the whole input, from 1.
    pub(crate) number: usize,
    /// Whether it is known to be the only one. That is looked into only for people.
    pub(crate) is_alone: bool,
    /// Whether it is the first that was picked.
    pub(crate) is_first: bool,
    pub(crate) manner: Manner,
    pub(crate) budget: Budget,
    allowance: Allowance,
    /// This thread's.
    pub(crate) grounder: &'a mut Grounder<'r>,
    pub(crate) out: &'a mut Output,
}

struct Item {
    /// It is large, and is handed on many times.
    record: Box<Record>,
    number: usize,
    is_alone: bool,
    is_first: bool,
}

impl<'c> Session<'c> {
    pub(crate) fn open(name: &str, context: &'c Context) -> Result<Self, Error> {
        let loaded =
            rule_files::find(name).map_err(Error::Board).and_then(|source| context.load(source));
        let looks_like_a_board = board::is_link(name)
            || Path::new(name).extension().is_some_and(|ending| ending != "rules");
        let rules = loaded.map_err(|error| match error {
            Error::Rules(fault) | Error::Board(fault) if looks_like_a_board => {
                Error::Rules(fault.with_help(
                    "name the rules first and the board after, as in `engine solve sudoku FILE`",
                ))
            }
            error => error,
        })?;
        if rules.title().is_none() {
            let fault = Diagnostic::new(format!("{name} is a library, with no puzzle of its own"));
            return Err(Error::Board(
                fault.with_help("`use` it in a file that starts with `puzzle \"Name\"`"),
            ));
        }
        Self::of(name, rules, context)
    }

    pub(crate) fn of(
        name: &str,
        rules: impl Into<Arc<Rules>>,
        context: &'c Context,
    ) -> Result<Self, Error> {
        let rules = rules.into();
        let format = Format::new(&rules).map_err(Error::Rules)?;
        let manner = if context.options.json { Manner::Json } else { Manner::People };
        let (name, sink) = (name.to_owned(), Arc::clone(&context.sink));
        let mut session = Self { context, name, rules, format, manner, starts_empty: false, sink };
        session.format = session.format_for(None)?;
        Ok(session)
    }

    /// The format under an example's parameters, then the preset's, then each `--set`.
    pub(crate) fn format_for(&self, example: Option<&Example>) -> Result<Format, Error> {
        let Options { preset, set, .. } = &self.context.options;
        let preset = preset.as_ref().map(|name| self.rules.preset(name)).transpose();
        let stated = example.into_iter().flat_map(Example::settings);
        let stated = stated.chain(preset.map_err(Error::Board)?.into_iter().flatten());
        let stated = stated.map(|(name, value)| (name.to_owned(), value.clone()));
        let settings: Vec<(String, Datum)> = stated.chain(set.iter().cloned()).collect();
        self.format.clone().with_settings(&settings).map_err(Error::Board)
    }

    /// Answers each record of the input, on all cores. An error is that record's answer.
    pub(crate) fn each(
        &self,
        input: &Input,
        answer: impl Fn(&mut Job) -> Result<Status, Error> + Sync,
    ) -> Result<Status, Error> {
        self.each_with(input, || (), |(), job| answer(job))
    }

    /// As [`Session::each`], with something that each thread keeps from job to job.
    pub(crate) fn each_with<'s, S>(
        &'s self,
        input: &Input,
        state: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &mut Job<'_, 's>) -> Result<Status, Error> + Sync,
    ) -> Result<Status, Error> {
        let example =
            self.rules.examples().first().filter(|_| input.files.is_empty() && !self.starts_empty);
        let format = &self.format_for(example)?;
        let (mut unreadable, mut count) = (None, 0);
        let records = self.records(input, format, example, &mut unreadable)?;
        let picked = (1..)
            .zip(records)
            .filter(|(_, record)| input.pick.as_ref().is_none_or(|p| record.is_called(p)));
        let mut picked = picked.inspect(|_| count += 1).peekable();
        let mut is_first = true;
        let items = std::iter::from_fn(move || {
            let (number, record) = picked.next()?;
            // Looking ahead would hold back the answer to a program that waits for it.
            let is_first = std::mem::take(&mut is_first);
            let may_look = is_first && matches!(self.manner, Manner::People | Manner::Data);
            Some(Item { record, number, is_alone: may_look && picked.peek().is_none(), is_first })
        });
        let options = &self.context.options;
        let may_wait = input.files.iter().any(|name| name == "-" || !Path::new(name).is_file());
        let status = batch::run(
            &self.sink,
            batch::Crew { threads: options.threads(), may_wait },
            items,
            || (Grounder::new(&self.rules), state()),
            |(grounder, own), Item { record, number, is_alone, is_first }, out| {
                let (rules, manner, allowance) = (&self.rules, self.manner, options.allowance());
                let (number, is_alone) = (*number, *is_alone);
                let mut job = Job {
                    rules,
                    format,
                    record,
                    number,
                    is_alone,
                    is_first: *is_first,
                    manner,
                    budget: allowance.budget(),
                    allowance,
                    grounder,
                    out,
                };
                job.introduce();
                answer(own, &mut job).unwrap_or_else(|error| job.fail(&error))
            },
            |Item { record, number, .. }, out| {
                let message = "the engine or a plugin failed on this puzzle; please report it";
                fail(out, self.manner, &id_of(record, *number), "error", message);
            },
        );
        match (unreadable, &input.pick) {
            (Some(fault), _) => Ok(status.max(self.context.report(&Error::Board(fault)))),
            (None, Some(which)) if count == 0 => {
                Err(misuse(format!("no board has the number, id or title `{which}`")))
            }
            _ => Ok(status),
        }
    }

    /// Files are tried before any work starts, but opened only in their turn.
    fn records<'a>(
        &'a self,
        input: &'a Input,
        format: &'a Format,
        example: Option<&'a Example>,
        unreadable: &'a mut Option<Diagnostic>,
    ) -> Result<Box<dyn Iterator<Item = Box<Record>> + Send + 'a>, Error> {
        if input.files.is_empty() {
            return match example {
                Some(example) if !example.board.is_empty() => {
                    Ok(Box::new(format.records("example", example.board.as_bytes()).map(Box::new)))
                }
                None if !self.starts_empty && !self.rules.is_game() => {
                    let fault = Diagnostic::new(format!("{} has no example to use", self.name));
                    Err(Error::Board(
                        fault.with_help("name a file of boards, or - for standard input"),
                    ))
                }
                _ => Ok(Box::new(
                    format.records("start.jsonl", &b"{\"moves\": \"\"}"[..]).map(Box::new),
                )),
            };
        }
        for name in input.files.iter().filter(|name| *name != "-" && !board::is_link(name)) {
            let is_folder = |found: std::fs::Metadata| {
                if found.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) }
            };
            std::fs::metadata(name)
                .and_then(is_folder)
                .map_err(|error| Error::Board(rule_files::unreadable(Path::new(name), &error)))?;
        }
        let open = move |name: &'a String| {
            let (shown, reader): (&str, Box<dyn io::Read + Send>) = match name.as_str() {
                "-" => ("<stdin>", Box::new(io::stdin())),
                _ if board::is_link(name) => ("link", Box::new(name.as_bytes())),
                _ => match File::open(name) {
                    Ok(file) => (name, Box::new(file)),
                    Err(error) => {
                        *unreadable = Some(rule_files::unreadable(Path::new(name), &error));
                        return None;
                    }
                },
            };
            Some(format.records(shown, reader).map(Box::new))
        };
        Ok(Box::new(input.files.iter().filter_map(open).flatten()))
    }
}

/// A record's own id, else its number in the whole input.
fn id_of(record: &Record, number: usize) -> Value {
    if record.has_id { record.id.clone() } else { number.into() }
}

fn fail(out: &mut Output, manner: Manner, id: &Value, status: &str, message: &str) {
    match manner {
        Manner::Json => {
            if !out.is_in_object() {
                out.field("id", id);
            }
            out.json(&json!({"status": status, "message": message}));
        }
        Manner::Lines => out.say(format_args!("{status}: {}", message.replace('\n', " "))),
        Manner::People | Manner::Data => out.error(format_args!("puzzle {}: {message}", shown(id))),
    }
}

fn shown(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}

impl Job<'_, '_> {
    pub(crate) fn is_json(&self) -> bool {
        self.manner == Manner::Json
    }

    /// Reads the record's board, and passes on any warnings.
    pub(crate) fn board(&mut self) -> Result<Board, Error> {
        let reading = self.format.read(self.record).map_err(Error::Board)?;
        reading.warnings.iter().for_each(|warning| self.warn(warning));
        Ok(reading.board)
    }

    /// Starts the allowance afresh, for drawing what was found before it ran out.
    pub(crate) fn renew_budget(&mut self) {
        self.budget = self.allowance.budget();
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        let id = shown(&id_of(self.record, self.number));
        let prefix = if self.is_alone { String::new() } else { format!("puzzle {id}: ") };
        self.out.warning(format_args!("{prefix}{warning}"));
    }

    /// Answers with a status and a message alone.
    pub(crate) fn refuse(&mut self, status: &str, message: &str) {
        if self.is_alone {
            return self.out.error(message);
        }
        fail(self.out, self.manner, &id_of(self.record, self.number), status, message);
    }

    pub(crate) fn picture(&self, board: &Board, progress: Progress<'_>) -> Result<Picture, Error> {
        Picture::new(self.rules, board, progress, &self.budget)
    }

    /// Starts the JSON answer with its id, for fields to be added one by one.
    pub(crate) fn start_answer(&mut self) -> &mut Output {
        if !self.out.is_in_object() {
            self.out.field("id", &id_of(self.record, self.number));
        }
        self.out
    }

    /// Writes the JSON answer: the id, and the fields of `object`.
    pub(crate) fn answer(&mut self, object: &Value) {
        self.start_answer().json(object);
    }

    fn introduce(&mut self) {
        if self.manner != Manner::People || (self.is_alone && self.record.title.is_none()) {
            return;
        }
        if self.number > 1 && !self.is_alone {
            self.out.end_line();
        }
        let name = format!("Puzzle {}", shown(&id_of(self.record, self.number)));
        let heading = match &self.record.title {
            Some(title) if self.is_alone => title.clone(),
            Some(title) => format!("{name}: {title}"),
            None => name,
        };
        self.out.styled(BOLD, heading).end_line();
    }

    /// Answers with an error.
    fn fail(&mut self, error: &Error) -> Status {
        let (status, word) = Status::of_error(error);
        let is_for_machines = matches!(self.manner, Manner::Json | Manner::Lines);
        match error {
            Error::Spent(spent) => self.refuse(word, &advice(*spent)),
            Error::Rules(fault) if self.manner == Manner::Lines => {
                self.out.diagnostic(fault);
                self.out.say(word);
            }
            Error::Rules(fault) | Error::Board(fault) => {
                if is_for_machines {
                    self.refuse(word, &fault.to_string());
                }
                if !is_for_machines || matches!(error, Error::Rules(_)) {
                    self.out.diagnostic(fault);
                }
            }
        }
        status
    }
}
