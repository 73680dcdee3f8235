//! `puz run --print`.

use crate::common::{Folder, Said};

fn print(spec: &str) -> Said {
    Folder::with([("spec.puz", spec)]).puz(&["run", "--print", "it"])
}

#[test]
fn it_writes_that_answer_an_item_to_a_line_and_nothing_else() {
    for (value, lines) in [
        ("reach((3, 1)) & reach((5, 3))", "(3, 3)\n(3, 5)\n(5, 1)\n(7, 1)\n"),
        ("(3, 1)", "(3, 1)\n"),
        ("-2..0", "-2\n-1\n0\n"),
        ("[]", ""),
        ("\"a\\nb\"", "a\nb\n"),
        ("[\"a\\nb\", none, [1, 2], \"\\u{1b}\"]", "a␊b\nnone\n[1, 2]\n␛\n"),
        ("{a: 1, b: \"x, y\"}", "a,1\nb,\"x, y\"\n"),
    ] {
        let said = print(&format!(
            "board {{ notation rowcol  text \"t\"  place white rook at (3, 1)  place white queen at (5, 3)
               ask \"other\": 1  ask \"it\": {value}  expect \"it\": true }}"
        ));
        assert_eq!((&*said.exits(0).stdout, &*said.stderr), (lines, ""));
    }
}

#[test]
fn maps_are_rows_of_one_table_in_which_text_is_no_formula() {
    let said = print(
        r#"ask "it": [{who: "=1+1", mark: -2}, {who: "O'Neil, \"Jo\"", mark: none}]
           for who in [" @x", "a;-b", "c\r\n+d"] { csp { ask "it": {"=note": who, mark: 1} } }"#,
    );
    assert_eq!(
        said.exits(0).stdout,
        "who,mark,'=note\n'=1+1,-2,\n\"O'Neil, \"\"Jo\"\"\",,\n,1,' @x\n,1,a;'-b\n,1,\"c\n'+d\"\n"
    );
}

#[test]
fn faults_go_to_standard_error_and_set_the_exit_code() {
    let said = print("ask \"it\": 1  expect false");
    assert_eq!(said.exits(1).says("expect-failed").stdout, "1\n");
    assert_eq!(print("ask \"it\": 1 // 0").exits(2).stdout, "");
    print("ask \"its\": 1").exits(2).says("no-match").says("`its`");
}
