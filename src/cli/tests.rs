use std::sync::mpsc;

use super::find::{self, Spec};
use super::options::{Paths, RunOptions};
use super::runner::Runner;
use super::{ColorChoice, Console, pool};
use crate::eval::host::Detail;
use crate::outcome::FileOutcome;

#[test]
fn results_come_in_order_even_when_the_first_ends_last() {
    let (last_done, first_may_end) = mpsc::channel();
    let first_may_end = std::sync::Mutex::new(first_may_end);
    let work = |&item: &u8| {
        match item {
            0 => pool::lock(&first_may_end).recv().unwrap(),
            3 => last_done.send(()).unwrap(),
            _ => {}
        }
        item
    };
    let mut emitted = Vec::new();
    pool::in_order(&[0, 1, 2, 3], 2, work, |item| emitted.push(item), || ());
    assert_eq!(emitted, [0, 1, 2, 3]);
}

#[test]
fn a_bug_in_one_spec_is_reported_as_ours_and_the_others_still_run() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.puz", "b.puz", "c.puz"] {
        std::fs::write(folder.path().join(name), "expect false").unwrap();
    }
    let specs = find::find(&Paths { paths: vec![folder.path().into()] }).specs;
    let runner = Runner::new(&RunOptions::default(), &specs, Detail::Values).ok().unwrap();
    let digest = |spec: &Spec, outcome: FileOutcome| {
        assert!(!spec.name.ends_with("b.puz") || outcome.puzzles.is_empty(), "a planted bug");
        outcome.all_diagnostics().next().unwrap().code.name
    };
    let mut codes = Vec::new();
    runner.each(&specs, &Console::new(ColorChoice::Never), digest, |code| codes.push(code));
    assert_eq!(codes, ["expect-failed", "internal-error", "expect-failed"]);
}
