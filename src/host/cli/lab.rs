//! `bloomtutor lab`.

use std::io::{self, Write};
use std::process::ExitCode;

use pollster::FutureExt;

use super::{DisplayOptions, Usage};
use crate::app::lab::LabScreen;
use crate::course::lab::{ChartStatus, EXPERIMENTS, Setup, export};
use crate::host::{Native, plain};

#[derive(Debug, clap::Args)]
#[command(after_help = catalogue())]
pub struct Args {
    /// An experiment and any of its parameters, such as: saturation n=1000 p=1%
    #[arg(value_name = "EXPERIMENT")]
    words: Vec<String>,
    /// Print the data, one JSON object a row; only the times in `race` vary between runs
    #[arg(long, group = "format")]
    json: bool,
    /// Print the same data as CSV
    #[arg(long, group = "format")]
    csv: bool,
    #[command(flatten)]
    display: DisplayOptions,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let line = (!args.words.is_empty()).then(|| args.words.join(" "));
    let setup = line.as_deref().map(str::parse::<Setup>).transpose();
    let setup = setup.map_err(|error| Usage(error.to_string()))?;
    if !(args.json || args.csv || args.display.is_plain()) {
        return args
            .display
            .open(setup.map_or_else(LabScreen::default, LabScreen::new));
    }
    let (records, text) = match setup {
        None => (export::catalogue(), catalogue()),
        Some(setup) => {
            let chart = setup.measured_chart(&Native::job()).block_on();
            if let ChartStatus::Failed(reason) = &chart.status {
                anyhow::bail!("{reason}");
            }
            let text = plain::chart::lines(&chart).join("\n");
            (export::records(&setup, &chart), text)
        }
    };
    let out = &mut io::stdout().lock();
    if args.json {
        export::write_json(&records, out)?;
    } else if args.csv {
        export::write_csv(&records, out)?;
    } else {
        writeln!(out, "{text}")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn catalogue() -> String {
    let entry = |experiment| format!("\n  {}\n      {}", Setup::new(experiment), experiment.shows);
    let entries: String = EXPERIMENTS.iter().map(entry).collect();
    format!("Experiments, with their usual parameters:{entries}")
}
