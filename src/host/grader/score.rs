//! A mark out of 100, in bands, so that a graver fault always ranks below a lesser one.

use super::cause::Cause;
use super::check::Check;
use super::finding::Status;
use super::grade::Grade;

pub fn score(grade: &Grade) -> usize {
    let checks_with = |status| {
        let results = grade
            .results
            .iter()
            .filter(move |result| result.status == status);
        results.map(|result| result.check)
    };
    // A share of `points`, by how many of the checks that were asked for passed.
    let earned = |points: usize| points * grade.count(Status::Passed) / grade.results.len();
    let failed = |is: fn(Check) -> bool| checks_with(Status::Failed).any(is);
    match grade.diagnosis.as_ref().map(|diagnosis| diagnosis.cause) {
        Some(Cause::NotWritten | Cause::DoesNotLoad) => 0,
        Some(Cause::ExactSet | Cause::AlwaysMaybe) => 10,
        Some(_) if failed(Check::is_basic) => 20 + earned(20),
        Some(_) if failed(|check| !check.is_optional()) => 40 + earned(29),
        Some(_) => 70 + earned(9),
        // Its rate was never measured.
        None if checks_with(Status::TooSlow).any(|check| !check.is_long()) => 40 + earned(29),
        None => {
            let slow = 5 * grade.count(Status::TooSlow).min(1);
            let lost = 3 * grade.count(Status::NotDone) + 2 * grade.remarks().len() + slow;
            100 - lost.min(20)
        }
    }
}
