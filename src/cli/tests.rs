use std::sync::Barrier;
use std::time::Duration;

use super::find::{self, Spec};
use super::limits::Limits;
use super::options::{Paths, RunOptions};
use super::runner::Runner;
use super::{Console, memory, options, pool, rewrite};
use crate::eval::Detail;
use crate::model::Budget;
use crate::outcome::FileOutcome;
use crate::syntax::Encoding;

#[test]
fn results_come_in_order_even_when_the_first_ends_last() {
    let first_and_last = Barrier::new(2);
    let work = |&item: &u8| {
        if matches!(item, 0 | 3) {
            first_and_last.wait();
        }
        item
    };
    let mut emitted = Vec::new();
    pool::in_order(&[0, 1, 2, 3], 2, work, |item| emitted.push(item), || (), || ()).unwrap();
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
    runner.each(&specs, &Console::new(clap::ColorChoice::Never), digest, |code| codes.push(code));
    assert_eq!(codes, ["expect-failed", "internal-error", "expect-failed"]);
}

#[test]
fn the_least_limit_of_the_nested_control_groups_counts() {
    let mount = tempfile::tempdir().unwrap();
    for (file, limit) in [
        ("slurm/memory.max", "900\n"),
        ("slurm/job/memory.max", "500\n"),
        ("slurm/job/step/memory.max", "max\n"),
        ("memory/memory.limit_in_bytes", "700\n"),
        ("memory/job/memory.limit_in_bytes", "300\n"),
        ("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
    ] {
        let path = mount.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, limit).unwrap();
    }
    for (groups, limit) in [
        ("0::/slurm/job/step/task\n", Some(500)),
        ("0::/slurm\n", Some(900)),
        ("0::/other\n", None),
        ("5:cpu:/slurm\n4:memory:/job/step\n0::/\n", Some(300)),
        ("4:memory:/docker/seen-as-the-root\n", Some(700)),
        ("", None),
    ] {
        assert_eq!(memory::cgroup_limit(groups, mount.path()), limit, "{groups}");
    }
}

#[test]
fn durations_and_sizes_mean_what_the_manual_says() {
    let times =
        [("30", 30_000), (".5", 500), ("10m", 600_000), ("10M", 600_000), ("1.5 h", 5_400_000)];
    for (text, millis) in times.into_iter().chain([("50ms", 50), ("2 min", 120_000)]) {
        assert_eq!(options::timeout(text).unwrap().as_millis(), millis, "{text}");
    }
    assert_eq!(options::timeout("0s"), Ok(Duration::MAX));
    assert!(["-1", "nan", "", "0,5"].iter().all(|text| options::timeout(text).is_err()));
    for (text, megabytes) in [("500M", 500), ("2 GB", 2048), ("1.5gib", 1536), ("1048576", 1)] {
        assert_eq!(options::memory(text), Ok(megabytes << 20), "{text}");
    }
}

#[test]
fn an_edit_made_meanwhile_is_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "ask 2").unwrap();
    assert!(rewrite::replace(file.path(), "ask  1", "ask 1", Encoding::default()).is_err());
    assert_eq!(std::fs::read(&file).unwrap(), b"ask 2");
}

#[test]
fn idle_cores_go_to_the_oldest_spec_alone() {
    let limits = Limits::new(usize::MAX, 1);
    let (first, second) = (limits.admit(), limits.admit());
    let budgets = [&first, &second].map(|clocks| clocks.start("", Duration::MAX));
    limits.release_core();
    assert_eq!(budgets.each_ref().map(Budget::threads), [3, 1]);
    drop(first);
    assert_eq!(budgets[1].threads(), 3);
}
