//! The written questions and the generators: sound, fair and right.

use std::collections::HashSet;

use bloomtutor::course::drill::{
    GENERATORS, Generator, Problem, Task, Topic, generate, written_problems,
};
use bloomtutor::course::question::{Choices, Expects, Mark, Question};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn question(problem: &Problem) -> &Question {
    match &problem.task {
        Task::Marked(question) => question,
        Task::Explain(_) => panic!("{} is marked by the learner", problem.card),
    }
}

fn written_choices(seed: u64) -> Vec<(Question, Choices)> {
    let choice = |problem: Problem| match problem.task {
        Task::Marked(question) => match question.expects.clone() {
            Expects::Choice(choices) => Some((question, choices)),
            _ => None,
        },
        Task::Explain(_) => None,
    };
    written_problems(seed).filter_map(choice).collect()
}

fn generator(id: &str) -> &'static Generator {
    GENERATORS
        .iter()
        .find(|generator| generator.id == id)
        .unwrap()
}

/// The numbers in a prompt, read as a candidate would: `5 million` and `0.1%` are one each.
fn numbers_in(prompt: &str) -> Vec<f64> {
    let words: Vec<&str> = prompt
        .split_whitespace()
        .map(|word| word.trim_matches([',', '.', ':', ')', '?']))
        .collect();
    let read = |(index, word): (usize, &&str)| {
        let scale = match words.get(index + 1) {
            _ if word.ends_with('%') => 0.01,
            Some(&"million") => 1e6,
            Some(&"billion") => 1e9,
            _ => 1.0,
        };
        Some(word.replace([',', '%'], "").parse::<f64>().ok()? * scale)
    };
    words.iter().enumerate().filter_map(read).collect()
}

/// Each `name → 1, 2, 3` in some text, as a name and a mask.
fn items_in(text: &str) -> Vec<(&str, u16)> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mask = |probes: &[&str]| {
        probes.iter().fold(0, |mask, probe| {
            mask | 1 << probe.trim_end_matches(',').parse::<u16>().unwrap()
        })
    };
    words
        .windows(5)
        .filter(|five| five[1] == "→")
        .map(|five| (five[0], mask(&five[2..])))
        .collect()
}

#[test]
fn every_topic_has_written_questions_an_explanation_and_a_generator() {
    assert!(written_problems(0).count() >= 60);
    for &topic in Topic::ALL {
        let written: Vec<_> = written_problems(0)
            .filter(|problem| problem.topic == topic)
            .collect();
        assert!(written.len() >= 5, "{topic}");
        assert!(
            written
                .iter()
                .any(|problem| matches!(problem.task, Task::Explain(_))),
            "{topic}"
        );
        assert!(topic.generators().count() >= 1, "{topic}");
    }
}

#[test]
fn no_two_cards_share_an_id() {
    let mut seen = HashSet::new();
    for id in written_problems(0)
        .map(|problem| problem.card)
        .chain(GENERATORS.iter().map(|generator| generator.id))
    {
        assert!(seen.insert(id), "{id}");
    }
}

#[test]
fn each_wrong_option_has_a_reason_of_its_own() {
    for (question, _) in written_choices(0) {
        assert_eq!(question.faults(), [""; 0], "{}", question.id);
        let reasons: HashSet<String> = question
            .mistakes()
            .into_iter()
            .map(|mistake| mistake.why)
            .collect();
        assert!(
            reasons.len() == 3 && !reasons.contains(""),
            "{}",
            question.id
        );
    }
}

#[test]
fn the_length_of_an_option_does_not_give_it_away() {
    let questions = written_choices(0);
    // What a candidate scores by always taking the nth shortest option, guessing among equals.
    for rank in 0..4 {
        let chance = |(_, choices): &(Question, Choices)| {
            let mut lengths: Vec<usize> = choices
                .lettered()
                .map(|(_, option)| option.text.chars().count())
                .collect();
            lengths.sort_unstable();
            let equals = lengths
                .iter()
                .filter(|length| **length == lengths[rank])
                .count();
            f64::from(choices.right().text.chars().count() == lengths[rank]) / equals as f64
        };
        let score = questions.iter().map(chance).sum::<f64>() / questions.len() as f64;
        assert!((0.17..0.33).contains(&score), "rank {rank} scores {score}");
    }
}

#[test]
fn the_place_of_an_option_does_not_give_it_away() {
    let letters: Vec<char> = (0..20)
        .flat_map(written_choices)
        .map(|(_, choices)| choices.right_letter())
        .collect();
    for letter in ['a', 'b', 'c', 'd'] {
        let share =
            letters.iter().filter(|right| **right == letter).count() as f64 / letters.len() as f64;
        assert!((0.2..0.3).contains(&share), "{letter}: {share}");
    }
}

#[test]
fn a_class_of_thirty_seldom_shares_a_problem() {
    for generator in GENERATORS {
        let prompts: HashSet<String> = (0..30)
            .map(|seed| generate(generator, seed).prompt())
            .collect();
        assert!(
            prompts.len() >= 20,
            "{} gave {}",
            generator.id,
            prompts.len()
        );
    }
}

#[test]
fn a_seed_always_gives_the_same_problems() {
    let shown = |generator| {
        let problem = generate(generator, 1);
        format!(
            "## {}\n{}\n=> {}\n{}\n\n",
            problem.card,
            problem.prompt(),
            problem.answer(),
            problem.solution()
        )
    };
    insta::assert_snapshot!(GENERATORS.iter().map(shown).collect::<String>());
}

/// How a candidate would work a problem from the numbers in its prompt, as typed arithmetic.
type Working = fn(&[f64]) -> String;

const WORKINGS: [(&str, Working); 20] = [
    ("rate-from-fill", |x| {
        format!("({}/{})^{}", x[1], x[0], x[3])
    }),
    ("forecast", |x| {
        format!("(1 - e^(-{k} * {}/{}))^{k}", x[0], x[1], k = x[2])
    }),
    ("overload", |x| {
        format!("(1 - e^(-{k} * {}/{}))^{k}", x[4], x[2], k = x[3])
    }),
    ("base-rate", |x| format!("1/(1 + {} * {})", x[0], x[2])),
    ("bits-needed", |x| {
        format!("{} * 4.8 * log10(1/{})", x[0], x[1])
    }),
    ("hashes-needed", |x| format!("log2(1/{})", x[1])),
    ("memory-needed", |x| {
        format!("{:.1} MB", x[0] * 5.0 * -x[2].log10() / 8e6)
    }),
    ("rate-from-budget", |x| {
        format!("0.6185^({}M * 8/{})", x[0], x[1])
    }),
    ("rate-from-budget", |x| {
        format!("(1/2)^({}M * 8/{} * 0.7)", x[0], x[1])
    }),
    ("rate-from-budget", |x| {
        format!("(1/2)^{:.0}", x[0] * 8e6 / x[1] * 0.7)
    }),
    ("items-from-fill", |x| {
        format!("-{}/{} * ln(1 - {})", x[0], x[1], x[2])
    }),
    ("word-index", |x| format!("floor({}/64)", x[1])),
    ("bit-index", |x| format!("{} mod 64", x[1])),
    ("nth-probe", |x| {
        format!("({} + {} * {}) mod {}", x[1], x[6], x[2], x[0])
    }),
    ("union-rate", |x| {
        format!("({a} + {b} - {a} * {b})^{}", x[0], a = x[1], b = x[2])
    }),
    ("layered-rate", |x| format!("{}/(1 - {})", x[0], x[1])),
    ("wasted-reads", |x| {
        format!("{} * {} * {}", x[0], x[1], x[2])
    }),
    ("short-index", |x| {
        format!("(1 - e^(-{k} * {}/2^31))^{k}", x[0], k = x[3])
    }),
    ("bits-needed", |x| {
        format!("{:.0} million bits", x[0] * 5.0 * -x[1].log10() / 1e6)
    }),
    ("hashes-needed", |x| {
        format!("{} hashes", -x[1].log2().round())
    }),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn every_problem_is_sound_and_names_likely_mistakes(seed: u64) {
        for generator in GENERATORS {
            let problem = generate(generator, seed);
            prop_assert_eq!(question(&problem).faults(), [""; 0], "{}", problem.prompt());
            prop_assert!(question(&problem).mistakes().len() >= 2, "{}", problem.prompt());
        }
    }

    #[test]
    fn the_prompt_alone_leads_to_the_answer(seed: u64) {
        for (id, working) in WORKINGS {
            let problem = generate(generator(id), seed);
            let typed = working(&numbers_in(&problem.prompt()));
            prop_assert_eq!(question(&problem).mark(&typed), Mark::Right, "{}: {}", problem.prompt(), typed);
        }
    }

    #[test]
    fn working_out_the_shown_formulas_gives_the_engines_answer(seed: u64) {
        for id in ["formula-bits", "formula-false-positives", "formula-counters"] {
            let problem = generate(generator(id), seed);
            let prompt = problem.prompt();
            let n: Vec<usize> = prompt.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
            let (m, a, b, items) = (n[0], n[4], n[5], &n[7..10]);
            let hashes = |x: usize| [x % m, (a * x + b) % m];
            let count = |items: &[usize], at| items.iter().filter(|&&x| hashes(x).contains(&at)).count();
            let is_false = |x: &usize| !items.contains(x) && hashes(*x).iter().all(|&at| count(items, at) > 0);
            let answer: Vec<usize> = match id {
                "formula-bits" => (0..m).map(|at| count(items, at).min(1)).collect(),
                "formula-counters" => (0..m).map(|at| count(items, at) - count(&n[10..11], at)).collect(),
                _ => (n[10]..=n[11]).filter(is_false).collect(),
            };
            prop_assert_eq!(question(&problem).mark(&format!("{answer:?}")), Mark::Right, "{}", prompt);
        }
    }

    #[test]
    fn tracing_the_shown_positions_gives_the_engines_answer(seed: u64) {
        let union = |items: &[(&str, u16)]| items.iter().fold(0, |all, (_, mask)| all | mask);
        let [adds, queries, removal, counters] =
            ["trace-adds", "trace-queries", "who-is-lost", "trace-counters"].map(|id| generate(generator(id), seed));

        prop_assert_eq!(adds.answer(), format!("{:012b}", union(&items_in(&adds.prompt()))));

        let prompt = queries.prompt();
        let items = items_in(&prompt);
        let (added, asked) = items.split_at(3);
        let false_positives: Vec<_> = asked.iter().filter(|item| !added.contains(item) && item.1 & !union(added) == 0).copied().collect();
        let answer = queries.answer();
        prop_assert_eq!(items_in(&answer), false_positives);

        let prompt = removal.prompt();
        let (gone, rest): (Vec<_>, Vec<_>) = items_in(&prompt).into_iter().partition(|(name, _)| prompt.contains(&format!("removes the {name} ")));
        let lost: Vec<_> = rest.iter().filter(|(_, mask)| mask & union(&gone) != 0).map(|(name, _)| *name).collect();
        prop_assert!(lost.len() <= 1);
        prop_assert_eq!(removal.answer(), *lost.first().unwrap_or(&"none of them"));

        let prompt = counters.prompt();
        let mut kept = items_in(&prompt);
        kept.retain(|(name, _)| !prompt.contains(&format!("the {name} is removed")));
        let count = |at: u16| kept.iter().filter(|(_, mask)| mask >> at & 1 == 1).count().to_string();
        prop_assert_eq!(counters.answer(), Vec::from_iter((0..12).rev().map(count)).join(" "));
        prop_assert!(counters.answer().contains('2'));
    }
}

#[test]
fn nobody_is_lost_about_one_time_in_four() {
    let answers = (0..400).map(|seed| generate(generator("who-is-lost"), seed).answer());
    let count = answers.filter(|answer| answer == "none of them").count();
    assert!((70..130).contains(&count), "{count}");
}
