//! `puz run` and `puz check`: paths, params, filters and exit codes.

use crate::common::{Folder, check, run};

pub const ENDLESS: &str =
    "count(a + b + c == 0 for a in 1..9999, b in 1..9999, c in 1..9999 if a < 0)";

/// The files of a JSON report, in its order.
pub fn files(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let report = folder.puz(&[&["check", "--format=json"], arguments].concat()).json();
    let files = report["files"].as_array().unwrap();
    files.iter().map(|file| file["path"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn run_shows_everything_and_check_only_what_is_wrong() {
    let spec = "ask 6 * 7\nexpect 1 < 2";
    assert_eq!(
        run(spec).exits(0).stdout,
        "6 * 7 = 42\n✓ 1 < 2\n\n✓ 1 passed, 1 answered (1 file)\n"
    );
    assert_eq!(check(spec).exits(0).stdout, "✓ 1 passed, 1 answered (1 file)\n");
}

#[test]
fn the_gravest_outcome_sets_the_exit_code_and_hides_no_other() {
    let folder = Folder::with([("d.puz", "expect true"), ("c/puz.yaml", "timeout: 0.1")]);
    let check = || folder.puz(&["check"]);
    check().exits(0);
    folder.write("c/c.puz", format!("expect {ENDLESS} == 0"));
    check().exits(3).says("undecided[out-of-time]");
    folder.write("b.puz", "expect false");
    check().exits(1);
    folder.write("a.puz", "expect (");
    check().exits(2).says("1 error, 1 failed, 1 undecided, 1 passed (4 files)");
}

#[test]
fn nothing_to_check_is_an_error() {
    let folder = Folder::with([("notes.txt", "")]);
    folder.puz(&["check"]).exits(2).says("no-specs");
    folder.write("queens.puz", "expect true");
    folder
        .puz(&["check", "queen.puz", "."])
        .exits(2)
        .says("did you mean `queens.puz`?")
        .says("1 passed");
}

#[test]
fn a_wrong_call_exits_2() {
    let folder = Folder::with([("a.puz", "expect true")]);
    for flag in [
        "--timeout=-1",
        "--timeout=soon",
        "--memory=512",
        "--jobs=0",
        "--shard=0/2",
        "--shard=3/2",
        "--format=xml",
        "-Dn",
        "--allow-read=nowhere",
        "--params=nowhere.yaml",
        "--junit=a.puz/out.xml",
    ] {
        folder.puz(&["check", flag]).exits(2).never_says("passed");
    }
}

#[test]
fn a_folder_is_read_in_order_and_each_spec_once() {
    let names = [".hidden/e.puz", "a/z.puz", "b.PUZ", "c.puz"];
    let leftovers = ["._c.puz", ".git/d.puz", "c.puz.bak"];
    let folder = Folder::with(names.into_iter().chain(leftovers).map(|name| (name, "ask 1")));
    assert_eq!(files(&folder, &[]), names);
    assert_eq!(files(&folder, &["c.puz", "a", "a/../c.puz", "./a/z.puz"]), ["c.puz", "a/z.puz"]);
}

#[test]
fn standard_input_loads_from_the_current_folder() {
    let folder = Folder::with([("n.yaml", "5")]);
    let said = folder.puz_reading(&["run", "-"], "ask load(\"n.yaml\")\nexpect false");
    said.exits(1).says("= 5").says("<stdin>:2:");
}

#[test]
fn params_come_from_flags_then_a_file_then_the_settings() {
    let folder = Folder::with([
        ("a.puz", "param a = 0; param b = 0; param c = 0; param s = \"\"\nask (a, b, c, s)"),
        ("other.puz", "ask 1"),
        ("puz.yaml", "params: {a: 1, b: 1, c: 1}"),
        ("p.yaml", "a: 2\nb: [2]"),
    ]);
    let said = folder.puz(&["run", "--params=p.yaml", "-D", "a=1 + 2", "-Ds=1 + 2"]);
    said.exits(0).says("(3, [2], 1, \"1 + 2\")");
}

#[test]
fn a_param_that_no_spec_declares_is_an_error() {
    let folder =
        Folder::with([("a.puz", "param size = 1\nexpect size > 0"), ("p.yaml", "other: 2")]);
    folder.puz(&["check", "-Dsise=2"]).exits(2).says("unknown-param").says("did you mean `size`?");
    folder.puz(&["check", "--params=p.yaml"]).exits(2).says("`other`");
}

#[test]
fn a_filter_leaves_the_other_puzzles_out() {
    let folder = Folder::with([
        (
            "a.puz",
            "board \"good one\" { expect true }\nboard \"bad\" { expect false }\nexpect false",
        ),
        ("b.puz", "board { expect false }"),
    ]);
    folder
        .puz(&["check", "--filter=good"])
        .exits(0)
        .says("1 passed (1 file, 1 puzzle, 2 left out)");
    folder.puz(&["check", "--filter=ugly"]).exits(2).says("no-match");
}

#[test]
fn output_does_not_depend_on_the_jobs() {
    let folder = Folder::new();
    for number in 0..40 {
        let work = (number * 7919 % 13) * 2_000;
        let spec = format!("ask sum(n for n in 0..{work})\nexpect {number} % 5 > 0");
        folder.write(&format!("{number:02}.puz"), spec);
    }
    for format in ["human", "json", "yaml", "github", "junit"] {
        let [one, many] =
            ["1", "7"].map(|jobs| folder.puz(&["run", "--format", format, "-j", jobs]));
        assert_eq!(one.exits(1).stdout, many.exits(1).stdout);
    }
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let folder = Folder::with([("a.puz", "expect 1 == 2")]);
    folder.puz(&["run"]).never_says("\x1b");
    folder.puz(&["run", "--color=always"]).says("\x1b[");
}

#[test]
fn stats_give_nodes_and_time() {
    let folder = Folder::with([("a.puz", "csp \"p\" { var a in 1..9; ask solution_count }")]);
    folder.puz(&["check", "--stats"]).exits(0).says("a.puz: p (csp)").says(" s in all");
    let report = folder.puz(&["check", "--stats", "--format=json"]).json();
    assert!(report["files"][0]["puzzles"][0]["stats"]["seconds"].is_f64());
}

#[test]
fn a_loop_of_failures_is_cut_short_but_counted() {
    let said = check("for n in 1..500 { expect n < 0 }");
    said.exits(1).says("480 more").says("500 failed");
    assert_eq!(said.stdout.matches("expect-failed").count(), 20);
}

#[test]
fn an_empty_folder_among_the_paths_is_an_error() {
    let folder = Folder::with([("full/a.puz", "expect true\n"), ("empty/notes.txt", "")]);
    folder.puz(&["check", "full", "empty"]).exits(2).says("found in `empty`").says("1 passed");
    folder.puz(&["check", "full/a.puz", "full", "."]).exits(0);
    for command in [&["fmt"][..], &["bless"], &["report", "-o-"]] {
        folder.puz(&[command, &["full", "empty"]].concat()).exits(2).says("no-specs");
    }
}

#[test]
fn a_filter_that_leaves_no_expectation_checks_nothing() {
    let spec = "board \"a1\" { ask 1 }\nboard \"a2\" { ask 2 }\nboard \"b2\" { expect true }\nexpect false";
    let folder = Folder::with([("a.puz", spec)]);
    folder.puz(&["run", "--filter=a"]).exits(0);
    folder.puz(&["check", "--filter=a"]).exits(2).says("leaves no expectation");
    for shard in ["--shard=1/2", "--shard=2/2"] {
        folder.puz(&["check", "--filter=a", shard]).exits(2).says("leaves no expectation");
        folder.puz(&["check", "--filter=2", shard]).exits(0);
    }
}
