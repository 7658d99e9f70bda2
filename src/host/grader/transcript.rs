//! A failing script beside its replies, short enough to read.

use super::reply::Reply;
use super::script::{Batch, Verb};
use super::trial::Trial;
use crate::text::human::{commas, decimal, shortened};

/// A longer batch is summed up in one row.
const LISTED: usize = 8;

/// A line or a batch of lines, and what came back.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Row {
    pub sent: String,
    pub reply: String,
}

#[derive(Debug)]
pub struct Transcript {
    pub rows: Vec<Row>,
    /// Whether the last row holds the wrong reply.
    pub ends_at_fault: bool,
    /// Whether some lines are summed up or left out.
    pub abridged: bool,
}

impl Transcript {
    /// Shows `trial` as far as the line at fault, if there is one.
    pub fn of(trial: &Trial, fault: Option<usize>) -> Self {
        let mut rows = Vec::new();
        let mut abridged = false;
        let mut estimates = trial.replies.estimates.iter();
        let mut stray = trial.replies.stray.as_deref().map(shortened);
        let mut remaining = fault.map_or(usize::MAX, |line| line + 1);
        for (batch, replies) in trial.batches() {
            let lines = batch.items.len().min(remaining);
            remaining -= lines;
            if lines > LISTED {
                abridged = true;
                rows.push(sum_up(batch, lines, replies));
                continue;
            }
            for (at, request) in batch.requests().take(lines).enumerate() {
                let reply = match replies.get(at) {
                    Some(Reply::Estimates) => estimates
                        .next()
                        .map(|said| format!("{} {}", decimal(said.rate), decimal(said.count))),
                    Some(reply) => Some(reply.to_string()),
                    None => stray.take(),
                };
                rows.push(Row {
                    sent: trial.script.label(request),
                    reply: reply.unwrap_or_default(),
                });
            }
        }
        rows.extend(stray.map(|reply| Row {
            reply,
            ..Row::default()
        }));
        let gap = Row {
            sent: "…".into(),
            ..Row::default()
        };
        abridged |= cut_middle(&mut rows, gap);
        Self {
            rows,
            ends_at_fault: fault.is_some(),
            abridged,
        }
    }
}

/// Puts `gap` in place of the middle of a long list, and says whether it did.
pub fn cut_middle<T>(rows: &mut Vec<T>, gap: T) -> bool {
    const EACH_END: usize = 12;
    let long = rows.len() > 2 * EACH_END + 1;
    if long {
        rows.splice(EACH_END..rows.len() - EACH_END, [gap]);
    }
    long
}

fn sum_up(batch: &Batch, lines: usize, replies: &[Reply]) -> Row {
    let words = match batch.verb {
        Verb::Add => [Reply::New, Reply::Seen],
        _ => [Reply::Maybe, Reply::No],
    };
    let tally = words.map(|word| {
        let times = replies.iter().take(lines).filter(|&&reply| reply == word);
        format!("{} {word}", commas(times.count() as u64))
    });
    Row {
        sent: format!("{} … × {}", batch.verb, commas(lines as u64)),
        reply: tally.join(", "),
    }
}
