//! `open` and `import-guava`.

use std::io::{self, BufReader};
use std::path::Path;

use serde::Serialize;

use super::save::Format;
use super::{Action, CommandHelp, Context, Event, FileArgument};
use crate::filter::{self, Encoding, Filter};
use crate::session::files::{self, FileProblem, Watched};
use crate::session::ledger::Ledger;
use crate::session::tracked::TrackedFilter;
use crate::session::{Error, Report, Summary};
use crate::text::human::{bytes, list, shortened};

pub struct Open;
pub struct ImportGuava;

#[derive(Clone, Debug, Serialize)]
pub struct OpenedFile {
    path: String,
    format: Format,
    /// What follows the filter in the file. Guava may write several to one stream.
    unread_bytes: u64,
    #[serde(skip)]
    is_encoding_assumed: bool,
}

impl Action for Open {
    type Argument = FileArgument;
    const HELP: CommandHelp = CommandHelp::new("open", "open PATH", "Read a saved filter")
        .example("open films.bloom")
        .details("It takes the current filter's place. What was really added to it is unknown.");

    async fn run(context: Context<'_>, file: &FileArgument) -> Result<Event, Error> {
        open(context, file, Format::Bloomtutor)
    }
}

impl Action for ImportGuava {
    type Argument = FileArgument;
    const HELP: CommandHelp = CommandHelp::new(
        "import-guava",
        "import-guava PATH",
        "Read a filter from Guava's writeTo",
    )
    .options(&["item"])
    .example("import-guava films.bin item=text")
    .details(
        "The file does not record its funnel, so give item=text, long, int or utf16.\n\
         Otherwise the current filter's is used, and a no is checked against the others.",
    );

    async fn run(context: Context<'_>, file: &FileArgument) -> Result<Event, Error> {
        open(context, file, Format::Guava)
    }
}

fn open(mut context: Context, file: &FileArgument, format: Format) -> Result<Event, Error> {
    let (job, path) = (context.job, file.path.clone());
    let encoding = file.encoding.unwrap_or(context.session.filter().encoding());
    let input = files::open(&path, context.streams.input.take(), job)?;
    let read = || {
        // A pipe has no length to check a header against.
        let no_length = || io::Error::other("not an ordinary file; copy it to one first");
        let length = input.length.ok_or_else(no_length)?;
        let reader = BufReader::new(Watched::new(input.reader, job));
        match format {
            Format::Bloomtutor => Filter::read_from(reader, length).map(|filter| (0, filter)),
            Format::Guava => Filter::read_guava(reader, length, encoding)
                .map(|filter| (length - filter.guava_bytes(), filter)),
        }
    };
    let (unread_bytes, filter) = read().map_err(|error| match error {
        filter::Error::Io(error) => job.or_cancelled(FileProblem::Io(error).at(Path::new(&path))),
        error => Error::new(format!("{path}: {}", Error::from(error))),
    })?;
    let is_encoding_assumed = format == Format::Guava && file.encoding.is_none();
    let mut ledger = Ledger::new(&filter);
    if filter.ones() > 0 {
        ledger.add_unknown(files::name(&path), None);
        if is_encoding_assumed {
            ledger.assume_encoding();
        }
    }
    let step = context.session.replace(TrackedFilter::new(filter, ledger));
    context.commit(step, true)?;
    Ok(Event::Open(OpenedFile {
        path,
        format,
        unread_bytes,
        is_encoding_assumed,
    }))
}

impl OpenedFile {
    pub(super) fn report(&self, filter: &Summary) -> Report {
        let (path, shape) = (shortened(&self.path), filter.shape_in_words());
        let mut report = Report::new(format!("Opened {path}: {shape}"))
            .lines(filter.conventions_in_words())
            .with_state(filter);
        if self.format == Format::Guava {
            let (items, funnel) = (filter.item.description(), filter.item.guava_funnel());
            report.push(format!("Items are read as {items}, as by {funnel}."));
        }
        if self.is_encoding_assumed {
            let others = Encoding::ALL.into_iter().filter(|&it| it != filter.item);
            let others = others.map(|it| format!("item={it} for {}", it.guava_funnel()));
            report.push(format!(
                "That is a guess. If it is wrong, import it again with {}.",
                list(others, "or")
            ));
        }
        if self.unread_bytes > 0 {
            report.push(format!(
                "The file goes on for {} after this filter, which was not read.",
                bytes(self.unread_bytes)
            ));
        }
        report.line_if(
            !filter.truth_known,
            "A saved filter holds no items, so a true positive cannot be told from a false one.",
        )
    }
}
