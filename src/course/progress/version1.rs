//! Brings progress in format 1 up to date. It had no first tries, and did not record ticks.

use super::{FirstTry, Progress, Tries};

/// Each lesson's steps when format 1 was written. Seeing them all earned the lesson's tick.
const STEPS: [(&str, &str); 13] = [
    (
        "first-filter",
        "the-problem eight-bits add-titanic add-avatar add-godfather no-is-certain maybe-is-not \
         your-own recap",
    ),
    (
        "bitstring",
        "digest position which-end mask one-bit or-to-add and-to-query one-integer recap",
    ),
    (
        "false-positives",
        "two-films ratatouille no-names no-false-negatives find-one recap",
    ),
    (
        "error-rate",
        "one-hash every-pair measure fill-to-the-k two-levers more-hashes too-many-hashes \
         pull-the-levers recap",
    ),
    (
        "deletion",
        "obvious-idea clear-its-bits shared-bit twins break-it no-safe-delete recap",
    ),
    (
        "counting",
        "counters repaired four-times remove-a-false-positive two-with-one stuck-at-15 recap",
    ),
    (
        "sizing",
        "turned-round one-bit forecast choose-k bits-per-item a-million stricter memory-budget \
         size-one recap",
    ),
    (
        "double-hashing",
        "encoder murmur k-probes word-and-bit array-of-longs math-abs add-returns recap",
    ),
    (
        "testing",
        "members non-members duplicates a-million saturation cliff reopen monitoring recap",
    ),
    (
        "limits",
        "four-rates luck too-high zero-step floor cure base-rate rare-members recap",
    ),
    (
        "combining",
        "two-viewers union unlike-filters intersection overlap sliding-window rotate recap",
    ),
    (
        "variants",
        "scattered blocked scalable outgrow cuckoo eviction cuckoo-delete race how-to-choose",
    ),
    (
        "in-production",
        "slow-storage reads-saved who-uses-one when-not-to rebuilding concurrency \
         own-or-library recap",
    ),
];

pub fn migrate(progress: &mut Progress) {
    for (key, steps) in STEPS {
        if let Some(record) = progress.lessons.get_mut(key) {
            record.finished = steps.split(' ').all(|step| record.seen.contains(step));
        }
    }
    for record in progress.lessons.values_mut() {
        // Without this, answering again would pass for a first try.
        let unknown = Tries {
            at: record.at,
            first: FirstTry::Unknown,
            unaided: false,
            wrong: Default::default(),
        };
        let answered = record.questions.keys();
        record.tries = answered.map(|id| (id.clone(), unknown.clone())).collect();
    }
}
