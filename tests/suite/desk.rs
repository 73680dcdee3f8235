//! `puz new`, `puz explain`, `puz completions` and `--help`.

use crate::common::Folder;

#[test]
fn every_starter_passes_without_a_warning() {
    let folder = Folder::new();
    for kind in ["board", "sliding", "csp", "space", "game"] {
        folder.puz(&["new", kind]).exits(0).says(&format!("{kind}.puz"));
    }
    folder.puz(&["run"]).exits(0).says("5 puzzles").never_says("warning");
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::with([("mine.puz", "ask 1")]);
    folder.puz(&["new", "csp", "mine"]).exits(2).says("exists already");
    assert_eq!(folder.read("mine.puz"), "ask 1");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().puz(&["completions", shell]).exits(0).says("allow-read");
    }
}

#[test]
fn help_has_examples() {
    for call in [&["--help"][..], &["run", "--help"], &["check", "-h"], &["new", "--help"]] {
        Folder::new().puz(call).exits(0).says("Examples:");
    }
}

/// The names that `puz explain` lists under the titles that start so.
fn listed(title: &str) -> Vec<String> {
    let index = Folder::new().puz(&["explain"]).exits(0).stdout.clone();
    let topics = index.split("\n\n").filter(|topic| topic.starts_with(title));
    let lines = topics.flat_map(|topic| topic.lines().skip(1));
    lines.flat_map(str::split_whitespace).map(str::to_owned).collect()
}

#[test]
fn every_listed_name_is_explained() {
    let (folder, names) = (Folder::new(), listed(""));
    for expected in
        ["expect", "sum", "place", "safety", "manhattan", "ac3", "givens", "outside-root"]
    {
        assert!(names.iter().any(|name| name == expected), "{expected} is not listed");
    }
    for name in names {
        assert!(folder.puz(&["explain", &name]).exits(0).stdout.contains(&name));
    }
}

#[test]
fn the_example_of_each_statement_passes() {
    let folder = Folder::new();
    for name in listed("Statements") {
        let said = folder.puz(&["explain", &name]);
        if let Some((_, example)) = said.stdout.split_once("Example:") {
            folder.write(&format!("{name}.puz"), example.split("\n\n").next().unwrap());
        }
    }
    folder.puz(&["check"]).exits(0).says("13 files");
}

#[test]
fn explain_takes_what_is_pasted_and_forgives_a_slip() {
    let folder = Folder::new();
    folder.puz(&["explain", "failure[expect-failed]"]).exits(0).says("Example:");
    folder.puz(&["explain", "solution"]).exits(0).says("sliding puzzle").says("csp puzzle");
    folder.puz(&["explain", "board"]).exits(0).says("in_check(side)");
    folder.puz(&["explain", "all_diferent"]).exits(2).says("did you mean `all_different`?");
}

#[test]
fn a_word_of_the_textbooks_leads_to_the_form_that_works() {
    for (words, form) in [
        ("MRV", "backtrack(\"forward\", \"fewest\")"),
        ("lcv", "least_constraining"),
        ("forward checking", "ask backtrack(\"forward\")"),
        ("arc-consistency", "ask ac3"),
        ("AC-3", "ac3.verdict"),
        ("alldifferent", "all_different("),
        ("A*", "search(\"astar\", \"manhattan\")"),
        ("bfs", "ask search(\"bfs\")"),
        ("FEN", "position \""),
        ("cook", "mate(2).keys"),
    ] {
        let call: Vec<&str> = ["explain"].into_iter().chain(words.split(' ')).collect();
        Folder::new().puz(&call).exits(0).says(form).says("Example:");
    }
}
