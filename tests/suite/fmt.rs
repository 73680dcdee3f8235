//! `puz fmt`.

use crate::common::Folder;

const UNTIDY: &str = "ask 1+2 # three\n";
const TIDY: &str = "ask 1 + 2  # three\n";

#[test]
fn formats_a_folder_and_leaves_what_does_not_parse() {
    let folder = Folder::with([("a.puz", UNTIDY), ("b/bad.puz", "ask 1+ +"), ("c.puz", TIDY)]);
    let said = folder.puz(&["fmt"]);
    said.exits(2).says("formatted a.puz").says("bad.puz:1:8");
    said.says("1 file formatted, 1 file already formatted, 1 file left alone");
    assert_eq!([folder.read("a.puz"), folder.read("b/bad.puz")], [TIDY, "ask 1+ +"]);
}

#[test]
fn check_and_diff_change_nothing() {
    let folder = Folder::with([("a.puz", UNTIDY), ("c.puz", TIDY)]);
    folder.puz(&["fmt", "--check"]).exits(1).says("would format a.puz").never_says("c.puz");
    folder.puz(&["fmt", "--diff"]).exits(1).says(&format!("-{UNTIDY}+{TIDY}"));
    assert_eq!(folder.read("a.puz"), UNTIDY);
    folder.puz(&["fmt", "--check", "c.puz"]).exits(0);
}

#[test]
fn standard_input_goes_to_standard_output() {
    for spec in [UNTIDY, TIDY] {
        assert_eq!(Folder::new().puz_reading(&["fmt", "-"], spec).exits(0).text(), TIDY);
    }
    assert_eq!(Folder::new().puz_reading(&["fmt", "-"], "ask").exits(2).stdout, "");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with([("real.txt", UNTIDY), ("locked.puz", UNTIDY)]);
    symlink("real.txt", folder.path("link.puz")).unwrap();
    set_permissions(folder.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    set_permissions(folder.path("locked.puz"), Permissions::from_mode(0o444)).unwrap();
    folder.puz(&["fmt"]).exits(2).says("cannot write");
    assert!(folder.path("link.puz").is_symlink());
    assert_eq!([folder.read("real.txt"), folder.read("locked.puz")], [TIDY, UNTIDY]);
    assert_eq!(folder.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// The spec after `puz fmt`, once it has passed `puz check` both before and after.
fn formatted<'a>(spec: &'a str, others: &[(&'a str, &'a str)]) -> String {
    let folder = Folder::with([&[("a.puz", spec)], others].concat());
    for command in [&["check"][..], &["fmt"], &["check"], &["fmt", "--check"]] {
        folder.puz(command).exits(0);
    }
    folder.read("a.puz")
}

#[test]
fn a_constraint_keeps_its_text_wherever_its_name_can_be_read() {
    let puzzle = |question: &str| format!("csp {{ var a, b in 1..1; require a<b; {question} }}\n");
    for (spec, other) in [
        (puzzle(r#"expect conflict == {"a{"<"}b"}"#), ("", "")),
        (puzzle(r#"expect conflict == set(load("names.json"))"#), ("names.json", r#"["a<b"]"#)),
        (format!("def why() = conflict\n{}", puzzle(r#"expect why() == {"a<b"}"#)), ("", "")),
        (
            format!("import \"b.puz\"\n{}", puzzle(r#"expect why() == {"a<b"}"#)),
            ("b.puz", "def why() = conflict"),
        ),
        (
            format!("let p = {}", puzzle("require true")),
            ("b.puz", "import \"a.puz\"\nexpect p.conflict == {\"a<b\"}"),
        ),
        (
            "rule less(a, b) { require a<b }\n".to_owned(),
            (
                "b.puz",
                "import \"a.puz\"\ncsp { var a in 1..1; use less(a, a); expect conflict == {\"a<b\"} }",
            ),
        ),
    ] {
        assert_eq!(formatted(&spec, &[other][..usize::from(!other.0.is_empty())]), spec);
    }
}

#[test]
fn other_constraints_are_formatted() {
    let unread = "csp { var a in 1..2; require a<2; expect unique }\n";
    let read = "csp { var a in 1..2; require \"low\": a<2; clue a>1; expect len(conflict) == 2 }\n";
    let spec = format!("import \"std/sudoku\"\n{unread}{read}");
    assert_eq!(formatted(&spec, &[]), spec.replace("a<2", "a < 2"));
}

/// Formatting takes it that importing the library makes no name readable.
#[test]
fn the_library_reads_no_constraint_names() {
    for file in crate::common::repository("specs/std").read_dir().unwrap() {
        let library = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let spec = library + "\ncsp { require 1<2 }";
        let said = Folder::new().puz_reading(&["fmt", "-"], &spec);
        said.exits(0).says("require 1 < 2");
    }
}

/// A spec whose tokens, which the templates separate by `~`, are spaced and spelt at random.
fn random_spec(random: &mut fastrand::Rng) -> String {
    const CONSTRAINTS: [&str; 8] = [
        "a~<~b",
        "a~≠~b~×~2",
        "(~a~+~x[~1~]~–~1~)~≥~3",
        "all(~x[~i~]~>~a for i ∈ 1~..~2~)",
        "\"label { 1+1 }\"~:~b~<~2",
        "b ∉ {~len(~“a  b”~)~,~2~,~}",
        "givens(~[~a~+~1~,~b~]~,~diagram~{2  \t1}~)",
        "given",
    ];
    const QUESTIONS: [&str; 10] = [
        "conflict",
        "spare_clues",
        "violations(~{~a~:~2~,~b~:~2~,~x~:~[~1~,~1~]~}~)",
        "why(~)",
        "solutions",
        "possible",
        "“ a\u{a0}−\t≠ ‘b’ # c ”~+~\"“\u{200b}” \"",
        "diagram~{\n\t1\t.\t−3\n\t10\t'a  b'\t#\n}",
        "diagram~{\n|1||“ x”|\n|-|-|-|\n| | 22 |…|\n}",
        "diagram(~\"1\t2/ 3  4\"~)",
    ];
    const GAPS: [&str; 10] = ["", "", "", " ", "  ", "\t", "\u{a0}", "\n", "\r\n   ", " # “c” \n"];
    let mut spec = String::from(["", "def why() = conflict\n"][random.usize(..2)]);
    let questions = QUESTIONS.iter().filter(|it| !spec.is_empty() || !it.starts_with("why"));
    let questions: Vec<&str> = questions.copied().collect();
    for _ in 0..3 {
        spec += "csp~{~var a~,~b~,~x[~1~..~2~] in 1~..~3; clue a~>~0;";
        spec += "let given = givens(~[~a~*~1~,~b~]~,~[~1~,~3~]~)\n";
        for _ in 0..3 {
            let constraint = CONSTRAINTS[random.usize(..CONSTRAINTS.len())];
            spec += &[["require ", "clue "][random.usize(..2)], constraint, "\n"].concat();
        }
        spec += &["ask ", questions[random.usize(..questions.len())], "\n}\n"].concat();
    }
    spec.split('~').flat_map(|part| [part, GAPS[random.usize(..GAPS.len())]]).collect()
}

#[test]
fn answers_are_the_same_before_and_after() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(13));
    (0..60).for_each(|at| folder.write(&format!("{at}.puz"), random_spec(&mut random)));
    let answers = || {
        let report = folder.puz(&["run", ".", "--format", "json"]).exits(0).json();
        let each = |value: &serde_json::Value, key: &str| value[key].as_array().unwrap().clone();
        let puzzles = each(&report, "files").into_iter().flat_map(|file| each(&file, "puzzles"));
        let results = puzzles.flat_map(|puzzle| each(&puzzle, "results"));
        results.map(|result| result["value"].clone()).collect::<Vec<_>>()
    };
    let before = answers();
    assert_eq!(before.len(), 180);
    folder.puz(&["fmt"]).exits(0).says("60 files formatted");
    assert_eq!(answers(), before);
    folder.puz(&["fmt", "--check"]).exits(0);
}

#[test]
fn text_that_an_editor_would_show_otherwise_is_refused() {
    let separated = ['\u{2028}', '\u{2029}', '\u{85}', '\u{b}', '\u{c}']
        .map(|separator| format!("# a comment{separator}expect false"));
    let others = [
        "expect \"a\u{2067}\" != \"b\"",
        "expect true # \u{202e}eslaf",
        "ask diagram { \u{202e}1 2\u{202c} }",
        "let notx = false; let x = false; expect not\u{200b}x",
        "ex\u{ad}pect true",
        "let \u{3164} = 1",
    ];
    for spec in separated.iter().map(String::as_str).chain(others) {
        let folder = Folder::with([("a.puz", &*format!("{spec}\nexpect true"))]);
        folder.puz(&["check"]).exits(2).says("invisible-character");
        folder.puz(&["fmt"]).exits(2);
    }
    for spec in [
        "expect true # a\u{c}\n",
        "ask 1\u{2028}expect true # a\u{2028}# b",
        "expect \"\u{2067}א\u{2069}\u{2028}\" != \"\"",
    ] {
        formatted(spec, &[]);
    }
}

#[test]
fn another_languages_comment_is_never_arithmetic() {
    for comment in [
        "  // n",
        "\t// 2",
        " //n",
        "\n// n",
        "\n% n",
        "  % n",
        " -- n",
        " // n is odd",
        " // not 3",
        " // why: n",
    ] {
        crate::common::run(&format!("let n = 2\nask 8{comment}")).exits(2).says("with `#`");
    }
    crate::common::check(
        "let n = 2\nexpect 8 // n == 8//n and 9  //  n == 8 //2 and 8--n == 10\n % 11",
    )
    .exits(0);
}
