//! Seeded choices, and `puz report --class`.

use crate::common::{Folder, check};

#[test]
fn a_seed_gives_the_same_in_every_release() {
    check(
        r#"expect [pick(1..1000, seed) for seed in [17, "17", "s1001", "", -1]] == [276, 276, 186, 676, 544]
           expect sample("abcdef", 4, "Zoë") == ["c", "f", "a", "d"]
           expect pick(1..10 ** 18, 1) == 37237572835827408
           sliding { start "123456780"  expect scrambled(14, "s1001").tiles == [[1, 6, 2], [7, none, 3], [8, 5, 4]] }"#,
    )
    .exits(0);
}

#[test]
fn every_sample_is_about_as_likely_as_another() {
    check(
        r#"let all = [sample({1, 2} | 7..8, 2, "s{n}") for n in 1..2400]
           expect len(set(all)) == 12
           for one in set(all) { expect count(it == one for it in all) in 150..250 }
           expect all[1][1] == pick([1, 2, 7, 8], "s1")"#,
    )
    .exits(0);
    check("ask pick([], 1)").exits(2).says("nothing here to pick");
    check("ask sample(1..3, 4, 1)").exits(2).says("from 0 to 3");
    check("ask pick(1..3, none)").exits(2).says("as the seed");
}

#[test]
fn a_scrambled_board_is_at_its_distance_or_there_is_none() {
    for set_up in [r#"start "123/450""#, r#"start "412/503"  metric pushes"#] {
        check(&format!(
            "sliding {{ {set_up}
               let most = len(after(solution).layers) - 1
               for n in 0..most {{ expect scrambled(n, n).distance == n }}
               expect len({{scrambled(9, seed).tiles for seed in 1..20}}) > 2 }}"
        ))
        .exits(0);
    }
    let blocks = r#"start "AAB/C.B/..."  goal {A: (3, 2)}  metric moves"#;
    check(&format!("sliding {{ {blocks}  expect scrambled(3, 1).distance == 3 }}")).exits(0);
    check(r#"sliding { start "123/450"  ask scrambled(22, 1) }"#).exits(2).says("is 22 moves from");
    check(r#"sliding { start "213/450"  ask scrambled(2, 1) }"#).exits(2).says("can be solved");
}

const SHEET: &str = r#"param id = ""
    let code = pick(1000..9999, id)
    csp "Safe" { text "Half of it is {code // 2}."  var n in 0..9999  require n == code
      ask "Code?": solution.n  expect id != "bad" }"#;

fn class(list: &str, options: &[&str]) -> (Folder, crate::common::Said) {
    let folder = Folder::with([("sheet.puz", SHEET), ("class.csv", list)]);
    let said = folder.puz(&[&["report", "--class", "class.csv", "-o", "out"], options].concat());
    (folder, said)
}

#[test]
fn each_student_gets_the_handout_and_the_key_of_a_run_with_their_params() {
    let (folder, said) = class("Name;ID;Mail\nAda L.;s1;a@x\n../Bo;17;\n", &["--format", "html"]);
    said.exits(0).says("2 handouts and 2 keys");
    for (name, stem, id) in [("Ada L.", "Ada-L", "s1"), ("../Bo", "Bo", "17")] {
        let (id, title) = (format!("id={id}"), format!("Puzzles: {name}"));
        let alone = ["report", "-o", "-", "-D", &id, "--title", &title];
        let copy = folder.puz(&[&alone[..], &["--no-answers"]].concat()).stdout;
        assert_eq!(folder.read(&format!("out/handouts/{stem}.html")), copy);
        assert_eq!(folder.read(&format!("out/keys/{stem}-key.html")), folder.puz(&alone).stdout);
    }
}

#[test]
fn namesakes_are_told_apart_and_a_failure_names_its_student() {
    let (folder, said) = class("name,id\nJo,1\njo,bad\n", &[]);
    said.exits(1).says("For jo bad:").never_says("For Jo 1");
    assert!(
        folder.path("out/handouts/Jo-1.pdf").exists()
            && folder.path("out/keys/jo-bad-key.pdf").exists()
    );
}

#[test]
fn a_list_that_would_give_a_student_no_sheet_of_their_own_writes_nothing() {
    for (list, options, words) in [
        ("name,number\nJo,1\n", &[][..], "`name` and `number`"),
        ("name,id\nJo,1\n", &["-D", "id=2"], "no column"),
        ("name,id\nJo,1\nAl,\n", &[], "class.csv:3"),
        ("id\ns1\nS1\n", &[], "files of one name"),
        ("id\n", &[], "no student"),
    ] {
        let (folder, said) = class(list, options);
        said.exits(2).says(words);
        assert!(!folder.path("out").exists());
    }
}
