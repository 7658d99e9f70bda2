//! A failing script beside its replies, short enough to read.

use super::excerpt::{cut_middle, excerpt};
use super::reply::Reply;
use super::script::{Batch, Verb};
use super::trial::{Fault, Trial};
use crate::text::human::{commas, decimal, shortened};

/// A longer batch is summed up in one row.
const MAX_LISTED: usize = 8;

/// A line or a batch of lines, and what came back.
#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Exchange {
    pub sent: String,
    pub reply: String,
}

#[derive(Debug)]
pub struct Transcript {
    pub rows: Vec<Exchange>,
    /// Whether the last row holds the wrong reply.
    pub ends_at_fault: bool,
    /// Whether some lines are summed up or left out.
    pub abridged: bool,
    /// Lines of the program's standard error.
    pub errors: Vec<String>,
}

impl Transcript {
    /// Shows `trial` as far as the line at fault, if there is one.
    pub fn of(trial: &Trial, fault: Option<usize>) -> Self {
        let mut rows = Vec::new();
        let mut abridged = false;
        let mut estimates = trial.replies.estimates.iter();
        let stray = trial
            .replies
            .stray
            .as_ref()
            .filter(|_| trial.fault == Some(Fault::Stray));
        let mut stray = stray.map(|(_, line)| shortened(line));
        let mut remaining = fault.map_or(usize::MAX, |line| line + 1);
        for (batch, replies) in trial.batches() {
            let lines = batch.items.len().min(remaining);
            remaining -= lines;
            if lines > MAX_LISTED {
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
                rows.push(Exchange {
                    sent: trial.script.label(request),
                    reply: reply.unwrap_or_default(),
                });
            }
        }
        rows.extend(stray.map(|reply| Exchange {
            reply,
            ..Exchange::default()
        }));
        let gap = Exchange {
            sent: "…".into(),
            ..Exchange::default()
        };
        abridged |= cut_middle(&mut rows, gap);
        Self {
            rows,
            ends_at_fault: fault.is_some(),
            abridged,
            errors: excerpt(&trial.errors),
        }
    }
}

fn sum_up(batch: &Batch, lines: usize, replies: &[Reply]) -> Exchange {
    let words = match batch.verb {
        Verb::Add => [Reply::New, Reply::Seen],
        _ => [Reply::Maybe, Reply::No],
    };
    let words = words
        .into_iter()
        .filter(|_| !replies.contains(&Reply::Skip));
    let tally = words.map(|word| {
        let times = replies.iter().take(lines).filter(|&&reply| reply == word);
        format!("{} {word}", commas(times.count() as u64))
    });
    Exchange {
        sent: format!("{} … × {}", batch.verb, commas(lines as u64)),
        reply: tally.collect::<Vec<_>>().join(", "),
    }
}
