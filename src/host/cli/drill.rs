//! `bloomtutor drill`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::display::{self, DisplayOptions};
use crate::app::drill::{DrillMenu, DrillScreen, TomorrowScreen};
use crate::course::drill::{DrillPlan, Focus, Topic};
use crate::course::progress::ProgressStore;
use crate::host::{Native, plain};
use crate::session::Host;
use crate::text::{human, number};

const MAX_QUESTIONS: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  bloomtutor drill                            Choose from a menu
  bloomtutor drill --topic sizing --count 5
  bloomtutor drill --mock
  bloomtutor drill --tomorrow                 What to do the evening before
  bloomtutor drill --json --seed 7            Questions and answers, as data")]
pub struct Args {
    #[arg(long, help = format!("Keep to one topic: {}", human::list(Topic::ALL, "or")))]
    topic: Option<Topic>,
    /// Ask the same questions every time, whatever your history
    #[arg(long, value_name = "N", value_parser = number::count)]
    seed: Option<u64>,
    /// How many questions to ask [default: 10]
    #[arg(long, value_name = "N", value_parser = count)]
    count: Option<usize>,
    /// Sit a timed interview on one scenario, with feedback held until the end
    #[arg(long, conflicts_with = "topic")]
    mock: bool,
    /// Show a path of about 90 minutes through lessons, drills, the grader and a mock
    #[arg(long, conflicts_with_all = ["topic", "seed", "count", "mock", "json"])]
    tomorrow: bool,
    /// Print one JSON object a line, with the answer, and ask nothing
    #[arg(long)]
    json: bool,
}

fn count(text: &str) -> Result<usize, String> {
    match number::count(text).map_err(|error| error.to_string())? {
        count @ 1..=MAX_QUESTIONS => Ok(count as usize),
        _ => Err(format!(
            "a drill has from 1 to {} questions",
            human::commas(MAX_QUESTIONS)
        )),
    }
}

pub fn run(args: Args, display: DisplayOptions) -> anyhow::Result<ExitCode> {
    let plan = DrillPlan {
        focus: if args.mock {
            Focus::Mock
        } else {
            args.topic.map_or(Focus::Everything, Focus::Topic)
        },
        count: args.count.unwrap_or(DrillPlan::USUAL_COUNT),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
        adapts: args.seed.is_none(),
    };
    if args.json {
        print_json(plan)?;
    } else if args.tomorrow && display.is_plain() {
        plain::drill::tomorrow(&mut display::dialogue())?;
    } else if args.tomorrow {
        return display.open(TomorrowScreen::default());
    } else if display.is_plain() {
        let mut store = ProgressStore::open(Native.storage());
        plain::drill::drill(&mut display::dialogue(), plan, &mut store, display::now)?;
    } else if plan.focus == Focus::Everything && args.seed.is_none() && args.count.is_none() {
        return display.open(DrillMenu::default());
    } else {
        return display.open(DrillScreen::new(plan));
    }
    Ok(ExitCode::SUCCESS)
}

fn print_json(plan: DrillPlan) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for problem in plan.problems() {
        serde_json::to_writer(&mut out, &problem)?;
        writeln!(out)?;
    }
    out.flush()
}
