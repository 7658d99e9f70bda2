//! Random command sequences on every kind, against plain sets.

use pollster::FutureExt;
use std::collections::BTreeMap;

use bloomtutor::filter::Kind;
use bloomtutor::host::Native;
use bloomtutor::session::{Event, MemoryStorage, Session};

use crate::store::{open, type_in};
use crate::{file, state, try_run};

const FILE_LINES: [&str; 5] = ["b", "c", "c", "member-1", "other-1"];
const ITEMS: [&str; 9] = [
    "a", "b", "c", "d", "member-0", "member-1", "member-4", "other-0", "other-1",
];

#[derive(Clone, Default)]
struct Set {
    copies: BTreeMap<String, u64>,
    generated: u64,
    has_removed: bool,
}

#[derive(Clone)]
struct Model {
    counts_copies: bool,
    sets: [Set; 2],
    current: usize,
}

impl Model {
    fn set(&self) -> &Set {
        &self.sets[self.current]
    }

    fn apply(&mut self, word: &str, argument: &str) {
        let other = self.sets[usize::from(argument == "b")].clone();
        let set = &mut self.sets[self.current];
        let mut add = |item: String, copies| *set.copies.entry(item).or_default() += copies;
        match word {
            "add" => add(argument.into(), 1),
            "add-file" => FILE_LINES.iter().for_each(|line| add(line.to_string(), 1)),
            "fill" => {
                (set.generated..set.generated + 2).for_each(|key| add(format!("member-{key}"), 1))
            }
            "union" => other
                .copies
                .iter()
                .for_each(|(item, copies)| add(item.clone(), *copies)),
            "intersect" => set.copies.iter_mut().for_each(|(item, copies)| {
                *copies = other
                    .copies
                    .get(item)
                    .map_or(0, |theirs| *theirs.min(copies));
            }),
            "remove" => _ = set.copies.get_mut(argument).map(|copies| *copies -= 1),
            "new" => *set = Set::default(),
            _ => self.current = usize::from(argument == "b"),
        }
        match word {
            "fill" => set.generated += 2,
            "remove" => set.has_removed = true,
            "union" | "intersect" => {
                set.generated = set.generated.max(other.generated);
                set.has_removed |= other.has_removed;
            }
            _ => {}
        }
        set.copies.retain(|_, copies| *copies > 0);
        if !self.counts_copies {
            set.copies.values_mut().for_each(|copies| *copies = 1);
        }
    }

    fn check(&self, session: &mut Session) {
        let set = self.set();
        assert_eq!(session.summary().items, Some(set.copies.values().sum()));
        for item in ITEMS
            .into_iter()
            .chain(set.copies.keys().map(String::as_str))
        {
            let outcome = try_run(session, &format!("why {item}")).unwrap();
            let Event::Query(answer) = outcome.event else {
                panic!()
            };
            let (maybe, added, explanation) = (answer.maybe, answer.added, answer.explanation);
            assert_eq!(added, Some(set.copies.contains_key(item)), "{item}");
            if added == Some(true) && !maybe {
                let causes = &explanation.causes;
                assert!(set.has_removed, "{item} was lost without a removal");
                assert!(causes.iter().any(|cause| cause.cleared_by.is_some() || cause.intersected_with.is_some()));
            }
        }
        let Event::Measure(measured) = try_run(session, "measure 3").unwrap().event else {
            panic!()
        };
        let others = ["other-0", "other-1", "other-2"].into_iter();
        let wrong = others.filter(|key| !set.copies.contains_key(*key) && answers(session, key));
        assert_eq!(measured.false_positives, wrong.count() as u64);
    }
}

fn answers(session: &Session, item: &str) -> bool {
    session.filter().might_contain(item.as_bytes())
}

/// Plays one random session, in a playground that is reopened now and then.
fn play(new: &str, seed: u64, path: &str, storage: &MemoryStorage) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut playground = open(storage);
    type_in(&mut playground, &format!("{new}; use b"));
    let session = playground.session();
    let counts_copies = matches!(session.filter().kind(), Kind::Counting | Kind::Cuckoo);
    let mut timeline = vec![(
        Model {
            counts_copies,
            sets: Default::default(),
            current: 1,
        },
        state(session),
    )];
    let mut now = 0;
    for _ in 0..40 {
        let (item, name) = (
            random.choice(ITEMS).unwrap(),
            random.choice(["a", "b"]).unwrap(),
        );
        let (word, argument) = match random.u32(0..24) {
            0..7 => ("add", item),
            7..11 => ("remove", item),
            11..14 if now > 0 => ("undo", ""),
            14..16 if now + 1 < timeline.len() => ("redo", ""),
            16 => ("add-file", path),
            17 => ("union", name),
            18 => ("intersect", name),
            19 => new.split_once(' ').unwrap(),
            20..22 => ("fill", "2"),
            _ => ("use", name),
        };
        if random.u32(0..8) == 0 {
            drop(playground);
            playground = open(storage);
            assert_eq!(playground.take_notice(), None);
        }
        let (before, command) = (
            playground.session().clone(),
            format!("{word} {argument}").parse().unwrap(),
        );
        let applied = playground.apply(&command, &Native::job()).block_on();
        let session = &mut playground.session().clone();
        if let Ok(outcome) = applied {
            outcome.report();
            // A command that took no step must have left everything as it was.
            let is_step = steps(session) != steps(&before);
            now = if word == "undo" {
                now - 1
            } else {
                now + usize::from(is_step)
            };
            if is_step && !matches!(word, "undo" | "redo") {
                timeline.truncate(now);
                let mut model = timeline[now - 1].0.clone();
                model.apply(word, argument);
                timeline.push((model, state(session)));
            }
            if let Event::Remove(removal) = outcome.event {
                let mut lost = removal.lost;
                let members = timeline[now].0.set().copies.keys().cloned();
                let expected =
                    members.filter(|item| answers(&before, item) && !answers(session, item));
                lost.sort();
                assert_eq!(lost, expected.collect::<Vec<_>>());
            }
        }
        assert_eq!(
            state(session),
            timeline[now].1,
            "{command}, with {new} and seed {seed}"
        );
        timeline[now].0.check(session);
    }
}

#[test]
fn every_kind_agrees_with_a_plain_set_and_undo_is_exact() {
    let (_folder, path) = file(FILE_LINES.join("\n"));
    let shapes = [
        "m=8",
        "m=40 k=3",
        "m=64k k=2",
        "kind=counting",
        "kind=counting m=30 k=3",
        "kind=blocked",
        "kind=scalable n=2 p=20%",
        "kind=cuckoo",
        "kind=cuckoo m=64",
        "kind=guava m=64 k=5",
    ];
    for (shape, seed) in shapes.iter().cycle().zip(0..100) {
        play(
            &format!("new {shape}"),
            seed,
            &path,
            &MemoryStorage::default(),
        );
    }
}

/// How many times `undo` would work.
fn steps(session: &Session) -> usize {
    let mut session = session.clone();
    std::iter::from_fn(|| try_run(&mut session, "undo").ok()).count()
}
