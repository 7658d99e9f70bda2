//! Cutting a failing script down to the few lines that matter.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::error::Error;
use super::script::{Request, Script};
use super::trial::Trial;

/// No more runs than this, and none started after [`PATIENCE`].
const MAX_RUNS: usize = 80;
const PATIENCE: Duration = Duration::from_secs(15);

/// The smallest trial found with the same fault as `failed`. Every cut is tried on the
/// program itself, through `run`.
pub fn shrink(failed: Trial, run: impl Fn(Script) -> Result<Trial, Error>) -> Result<Trial, Error> {
    let culprit = failed.culprit().filter(|request| request.has_item());
    let mut search = Search {
        lines: failed.script.requests().skip(1).collect(),
        best: failed,
        run,
        runs: 0,
        started: Instant::now(),
    };
    if let Some(line) = search.best.line {
        search.cut(line..usize::MAX, &|_| true)?;
    }
    // The lines about the item at fault are likely to be needed, so the others go first.
    if let Some(culprit) = culprit {
        search.reduce(&|request| request.has_item() && request.item != culprit.item)?;
    }
    search.reduce(&|_| true)?;
    Ok(search.best)
}

/// Says which lines may be cut.
type Loose<'a> = &'a dyn Fn(Request) -> bool;

struct Search<F> {
    best: Trial,
    /// The lines of `best` after `new`.
    lines: Vec<Request>,
    run: F,
    runs: usize,
    started: Instant,
}

impl<F: Fn(Script) -> Result<Trial, Error>> Search<F> {
    fn spent(&self) -> bool {
        self.runs >= MAX_RUNS || self.started.elapsed() > PATIENCE
    }

    fn count(&self, loose: Loose) -> usize {
        self.lines.iter().filter(|&&line| loose(line)).count()
    }

    /// Most bugs show within a few lines, so tries short beginnings; then removes halves,
    /// quarters and so on down to single lines.
    fn reduce(&mut self, loose: Loose) -> Result<(), Error> {
        for kept in [0, 1, 16, 256] {
            self.cut(kept..usize::MAX, loose)?;
        }
        let mut size = self.count(loose);
        while size > 1 {
            size = size.min(self.count(loose)).div_ceil(2);
            let mut start = 0;
            while !self.spent() && start < self.count(loose) {
                if !self.cut(start..start + size, loose)? {
                    start += size;
                }
            }
        }
        Ok(())
    }

    /// Drops a range of the loose lines if the fault still shows without them.
    fn cut(&mut self, range: Range<usize>, loose: Loose) -> Result<bool, Error> {
        if self.spent() || range.start >= self.count(loose) {
            return Ok(false);
        }
        let mut ranks = 0..;
        let mut lines = self.lines.clone();
        lines.retain(|&line| !(loose(line) && ranks.next().is_some_and(|at| range.contains(&at))));
        self.runs += 1;
        let trial = (self.run)(self.best.script.with_only(&lines))?;
        let still_fails = trial.fault == self.best.fault;
        if still_fails {
            (self.best, self.lines) = (trial, lines);
        }
        Ok(still_fails)
    }
}
