//! Runs that are cut short, and runs that start again: limits, Ctrl-C, a closed pipe, `--watch`.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Stdio};

use crate::common::{Folder, Said};
use crate::running::ENDLESS;

/// A run that is still going, and is ended when the test is.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = folder.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn wait_for(&mut self, words: &str) {
        let mut lines = self.output.by_ref().lines();
        assert!(lines.any(|line| line.unwrap().contains(words)), "it ended without {words:?}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn each_puzzle_has_a_clock_of_its_own() {
    let spec = format!("board {{ ask {ENDLESS} }}\nboard {{ expect true }}\nexpect true");
    let folder = Folder::with([("a.puz", spec.as_str())]);
    folder.puz(&["check", "--timeout=1"]).exits(3).says("1 undecided, 2 passed");
}

#[test]
fn running_out_of_memory_costs_only_the_greedy_spec() {
    let folder = Folder::with([
        ("a.puz", "ask len([[a, b, [a]] for a in 1..3000, b in 1..3000])"),
        ("b.puz", "expect sum(n % 2 for n in 1..400000) == 200000"),
        ("c.puz", "expect len([[n] for n in 1..50000]) == 50000"),
    ]);
    for jobs in ["-j1", "-j3"] {
        let said = folder.puz(&["check", "--memory=80M", jobs]);
        said.exits(3).says("out-of-memory").says("1 undecided, 2 passed");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    let folder = Folder::with([("a.puz", "ask 6 * 7"), ("c.puz", "expect true")]);
    folder.write("b.puz", format!("expect {ENDLESS} == 0"));
    let mut running = Running::start(&folder, &["run", "-j1"]);
    running.wait_for("42");
    let signal = format!("kill -INT {}", running.child.id());
    Said::by(std::process::Command::new("sh").args(["-c", &signal])).exits(0);
    running.wait_for("did not start");
    running.wait_for("undecided, 1 answered");
    assert_eq!(running.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_is_no_pass() {
    let folder = Folder::with([("a.puz", "ask 1")]);
    folder.write("b.puz", format!("ask {ENDLESS}"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Said::by(folder.command(&["run"]).stdout(writer)).exits(141).stderr, "");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_is_lost_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let folder = Folder::with([("a.puz", "ask 1")]);
    Said::by(folder.command(&["run"]).stdout(full)).exits(2).says("cannot-write");
}

#[test]
fn watching_follows_specs_imports_data_and_new_files() {
    let folder = Folder::with([
        ("specs/a.puz", "import \"../rules.puz\"\nask n"),
        ("rules.puz", "let n = load(\"n.yaml\")"),
    ]);
    let mut running = Running::start(&folder, &["run", "specs", "--watch"]);
    running.wait_for("no file `n.yaml`");
    for (file, text, shown) in [
        ("n.yaml", "1", "n = 1"),
        ("n.yaml", "22", "n = 22"),
        ("rules.puz", "let n = 333", "n = 333"),
        ("specs/a.puz", "ask 4 + 4", "= 8"),
        ("specs/b.puz", "ask 5 + 5", "= 10"),
    ] {
        folder.write(file, text);
        running.wait_for(shown);
    }
}

#[test]
fn a_runaway_loop_is_reported_in_brief_and_counted_in_full() {
    let spec =
        "for n in 1..10100 { expect n != 10050 }\nask len([[a, b] for a in 1..3000, b in 1..3000])";
    let said = Folder::with([("a.puz", spec)]).puz(&["run", "--memory=60M"]);
    said.exits(1).says("leaves out 99 results").says("Here n is 10050");
    said.says("1 failed, 1 undecided, 10099 passed");
}

#[test]
fn a_param_whose_default_runs_out_of_time_does_not_blame_the_text_it_is_given() {
    let spec = "param name = \"{count(a == b for a in 1..10**6, b in 1..10**6)}\"\nask name";
    let folder = Folder::with([("spec.puz", spec)]);
    folder.puz(&["run", "--timeout", "0.05", "-D", "name=two words"]).exits(3).says("out-of-time");
}
