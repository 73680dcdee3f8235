//! `puz.yaml`, `.gitignore` and `--shard`.

use crate::common::Folder;
use crate::running::{ENDLESS, files};

fn folder_of(specs: &[&str]) -> Folder {
    Folder::with(specs.iter().map(|name| (*name, "ask 1")))
}

#[test]
fn gitignore_excludes_as_git_does() {
    let folder = folder_of(&["out/a.puz", "s/a.old.puz", "s/b.old.puz", "s/c.puz", "s/d.puz"]);
    folder.write(".gitignore", "out/\n*.old.puz\n/s/d.puz\n");
    folder.write("s/.gitignore", "!b.old.puz\n");
    assert_eq!(files(&folder, &[]), ["s/b.old.puz", "s/c.puz"]);
    assert_eq!(files(&folder, &["s"]), ["s/b.old.puz", "s/c.puz"]);
    assert_eq!(files(&folder, &["out", "s/d.puz"]), ["out/a.puz", "s/d.puz"]);
}

#[test]
fn a_gitignore_above_the_repository_does_not_count() {
    let folder = folder_of(&["repository/a.puz", "repository/.git/HEAD"]);
    folder.write(".gitignore", "*.puz");
    assert_eq!(files(&folder, &["repository"]), ["repository/a.puz"]);
}

#[test]
fn the_nearest_settings_exclude() {
    let folder = folder_of(&["a.puz", "a-slow.puz", "drafts/b.puz", "own/c-slow.puz", "own/d.puz"]);
    folder.write("puz.yaml", "exclude: [./drafts/, '*-slow.puz']");
    folder.write("own/puz.yaml", "exclude: d.puz");
    assert_eq!(files(&folder, &[]), ["a.puz", "own/c-slow.puz"]);
}

#[test]
fn settings_give_limits_and_flags_win() {
    let folder = Folder::with([("puz.yaml", "timeout: 0.05\nmemory: 2 GB")]);
    folder.write("deep/a.puz", format!("ask {ENDLESS}"));
    folder.puz(&["check", "deep/a.puz"]).exits(3).says("out-of-time");
    folder.write("puz.yaml", "timeout: 0");
    folder.puz(&["check", "--timeout=50ms"]).exits(3).says("out-of-time");
}

#[test]
fn every_fault_in_the_settings_is_shown_and_the_specs_still_run() {
    let folder = Folder::with([("puz.yaml", "timout: 5\nmemory: lots"), ("a.puz", "expect true")]);
    let said = folder.puz(&["check"]);
    said.exits(2).says("did you mean `timeout`?").says("puz.yaml:1:1").says("puz.yaml:2:9");
    said.says("1 passed");
}

/// Each result and each diagnostic of a run, by its file and text.
fn work_done(folder: &Folder, shard: &str) -> Vec<String> {
    let report = folder.puz(&["check", "--format=json", "--shard", shard]).json();
    let mut done = Vec::new();
    for file in report["files"].as_array().unwrap() {
        let codes = file["diagnostics"].as_array().unwrap().iter().map(|it| &it["code"]);
        done.extend(codes.map(|code| format!("{} {code}", file["path"])));
        for puzzle in file["puzzles"].as_array().unwrap() {
            let results = puzzle["results"].as_array().unwrap().iter();
            done.extend(results.map(|it| format!("{} {} {it}", file["path"], puzzle["name"])));
        }
    }
    done.sort();
    done
}

#[test]
fn shards_are_disjoint_complete_even_and_stable() {
    let folder = Folder::with([
        ("loop.puz", "for n in 1..30 { board \"n = {n}\" { expect n != 7 } }\nexpect true"),
        ("broken.puz", "expect ("),
        ("broken-late.puz", "board { expect true }\nlet x = 1 // 0"),
        ("idle.puz", "for n in 1..0 { expect true }"),
        (
            "named.puz",
            "let p = csp { var a in 1..2; expect satisfiable }\nboard { ask 1 }\nexpect not p.unique",
        ),
    ]);
    let shards = ["1/3", "2/3", "3/3"].map(|shard| work_done(&folder, shard));
    let mut together = shards.concat();
    together.sort();
    assert_eq!(together, work_done(&folder, "1/1"));
    for shard in &shards {
        assert_eq!(shard.iter().filter(|done| done.contains("\"n = ")).count(), 10);
    }

    folder.write("added.puz", "board { ask 1 }");
    let mut again = work_done(&folder, "2/3");
    again.retain(|done| !done.contains("added.puz"));
    assert_eq!(again, shards[1]);
}

#[test]
fn an_empty_shard_passes() {
    let folder = Folder::with([("a.puz", "board { expect false }")]);
    let mut codes = ["1/2", "2/2"].map(|shard| folder.puz(&["check", "--shard", shard]).code);
    codes.sort();
    assert_eq!(codes, [Some(0), Some(1)]);
}

#[test]
fn some_spec_of_the_project_must_declare_each_param_of_the_settings() {
    let folder = Folder::with([
        ("puz.yaml", "exclude: drafts\nparams: {size: 9, level: 012}"),
        ("a.puz", "expect true  # size, sise"),
        ("deep/b.puz", "param size = 4\nexpect size == 9"),
        ("drafts/c.puz", "param level = \"\"\nexpect level == \"012\""),
        ("own/puz.yaml", ""),
        ("own/d.puz", "param sise = 1"),
    ]);
    for path in [".", "a.puz", "drafts"] {
        folder.puz(&["check", path]).exits(0);
    }
    folder.write("puz.yaml", "params:\n  sise: 9");
    for command in ["check", "bless", "draw"] {
        folder.puz(&[command, "a.puz"]).exits(2).says("puz.yaml:2:3").says("did you mean `size`?");
    }
}

#[test]
fn wrong_settings_are_refused_at_their_place() {
    let levels = (0..30).map(|n| format!("  a{}: &a{} [*a{n}, *a{n}]\n", n + 1, n + 1));
    let bomb = format!("params:\n  a0: &a0 x\n{}", levels.collect::<String>());
    for (settings, words) in [
        ("timeout: 1\ntimeout: 2", "puz.yaml:2:1"),
        ("# é\nencoding: klingon", "puz.yaml:2:11"),
        ("exclude:\n  - a\n  - {b: c}", "write patterns"),
        ("timeout: [1]", "puz.yaml:1:10"),
        ("- timeout", "map from names"),
        (&bomb, "too-large"),
    ] {
        let folder = Folder::with([("puz.yaml", settings), ("a.puz", "ask 1")]);
        folder.puz(&["check"]).exits(2).says(words);
    }
    let blank = "timeout:\nmemory: ~\nexclude:\nparams:\nencoding:";
    Folder::with([("puz.yaml", blank), ("a.puz", "ask 1")]).puz(&["check"]).exits(0);
}

#[test]
fn the_hooks_check_every_commit_and_format_no_excluded_spec() {
    let hooks = std::fs::read(crate::common::repository(".pre-commit-hooks.yaml")).unwrap();
    let hooks: serde_json::Value = serde_yaml::from_slice(&hooks).unwrap();
    assert_eq!(hooks[0]["always_run"], true);
    let fmt: Vec<&str> = hooks[1]["entry"].as_str().unwrap().split(' ').skip(1).collect();
    let names = ["drafts/own/a.puz", "b-slow.puz", "c.puz"];
    let folder = Folder::with(names.map(|name| (name, "ask  1\n")));
    folder.write(".git/HEAD", "");
    folder.write("drafts/own/puz.yaml", "");
    folder.write("puz.yaml", "exclude: [drafts/, '*-slow.puz']");
    folder.puz(&[&fmt, &names[..2]].concat()).exits(0);
    folder.puz(&[&fmt, &names[..]].concat()).exits(0);
    assert_eq!(names.map(|name| folder.read(name)), ["ask  1\n", "ask  1\n", "ask 1\n"]);
}
