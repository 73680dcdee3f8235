//! Nothing is lost: outputs replace only outputs, and `fmt` and `bless` keep what a file is.

use std::fs;

use crate::common::{Folder, Said};

const GOOD: &str = "csp \"one\" { var a in 1..2; expect satisfiable; ask graph }\n";
/// Each way to name an output, before the name.
const OUTPUTS: [&[&str]; 5] = [
    &["check", "a.puz", "--junit"],
    &["report", "a.puz", "-o"],
    &["draw", "a.puz", "--format=svg", "-o"],
    &["draw", "a.puz", "--format=dot", "-o"],
    &["draw", "a.puz", "--format=mermaid", "-o"],
];

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

fn write_to(folder: &Folder, call: &[&str], name: &str) -> Said {
    folder.puz(&[call, &[name]].concat())
}

#[test]
fn no_output_replaces_a_file_of_the_users() {
    let files = [
        ("a.puz", GOOD),
        ("other.PUZ", ""),
        ("puz.yaml", ""),
        ("empty.csv", ""),
        ("rules", "let n = 1"),
        ("index.html", "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"),
        ("logo.svg", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg/>"),
    ];
    let folder = Folder::with(files);
    fs::hard_link(folder.path("a.puz"), folder.path("hard.xml")).unwrap();
    for call in OUTPUTS {
        for (name, text) in files.into_iter().chain([("hard.xml", GOOD)]) {
            write_to(&folder, call, name).exits(2).says("cannot-write");
            assert_eq!(folder.read(name), text);
        }
    }
}

#[cfg(unix)]
#[test]
fn no_output_makes_a_spec_or_settings_through_a_link() {
    let folder = Folder::with([("a.puz", GOOD)]);
    for (target, link) in [("new.puz", "1"), ("puz.yaml", "2"), ("1", "3")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
        for call in OUTPUTS {
            write_to(&folder, call, link).exits(2).says("is the name of");
            assert!(!folder.path(link).exists());
        }
    }
}

#[test]
fn an_output_replaces_an_earlier_one_unless_a_spec_loads_it() {
    for call in OUTPUTS {
        let folder = Folder::with([("a.puz", GOOD), ("out", "")]);
        write_to(&folder, call, "out").exits(0);
        write_to(&folder, call, "out").exits(0);
        let before = bytes(&folder, "out");
        fs::hard_link(folder.path("out"), folder.path("lines")).unwrap();
        for load in ["let x = load(\"li{\"nes\"}\")", "if false { ask load(\"lines\") }"] {
            folder.write("a.puz", format!("{load}\n{}", GOOD.replace("one", "two")));
            write_to(&folder, call, "out").exits(2).says("a file that the specs read");
            assert_eq!(bytes(&folder, "out"), before);
        }
    }
}

#[test]
fn a_run_of_nothing_leaves_the_last_report() {
    for (command, flag) in [("check", "--junit=out"), ("report", "-oout")] {
        let folder = Folder::with([("a.puz", GOOD), ("empty/notes.txt", "")]);
        folder.puz(&[command, flag]).exits(0);
        let before = folder.read("out");
        for mistake in ["b.puz", "empty", "--filter=two"] {
            folder.puz(&[command, flag, mistake]).exits(2);
            assert_eq!(folder.read("out"), before);
        }
    }
}

#[test]
fn fmt_and_bless_keep_the_encoding_the_mark_and_the_line_ends() {
    type Encoder = fn(&str) -> Vec<u8>;
    let encoders: [(&str, Encoder); 5] = [
        ("utf-8", |text| text.into()),
        ("windows-1252", |text| format!("\u{feff}{text}").into()),
        ("utf-8", |it| format!("\u{feff}{it}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("utf-16le", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("windows-1251", |text| encoding_rs::WINDOWS_1251.encode(text).0.into()),
    ];
    for ((name, encode), end) in encoders.into_iter().zip(["\r\n", "\n", "\r\n", "\r", "\r\n"]) {
        let folder = Folder::with([("puz.yaml", &*format!("encoding: {name}"))]);
        let saved = |text: &str| encode(&text.replace('\n', end));
        folder.write("a.puz", saved("let  a=\"Да\"\nexpect    a==\"\"\n"));
        folder.puz(&["fmt"]).exits(0);
        assert_eq!(bytes(&folder, "a.puz"), saved("let a = \"Да\"\nexpect a == \"\"\n"));
        folder.puz(&["bless"]).exits(0);
        assert_eq!(bytes(&folder, "a.puz"), saved("let a = \"Да\"\nexpect a == \"Да\"\n"));
        folder.puz(&["fmt", "--check"]).exits(0);
    }
}

#[test]
fn the_stated_encoding_is_that_of_every_file_and_none_is_guessed() {
    let folder = Folder::new();
    folder
        .write("a.puz", b"import \"b.puz\"\nparam p = \"\"\nask (\"\xE0\", b, load(\"c.txt\"), p)");
    folder.write("b.puz", b"let b = \"\xE1\"");
    folder.write("c.txt", b"\xE2");
    folder.write("p.yaml", b"p: \xE3");
    folder.puz(&["run", "a.puz"]).exits(2).says("line 3").says("`encoding: windows-1252`");
    folder.write("puz.yaml", "encoding: windows-1251  # Кириллица");
    folder.puz(&["run", "a.puz", "--params=p.yaml"]).exits(0).says(r#"("а", "б", ["в"], "г")"#);
    folder.write("c.txt", "в");
    folder.puz(&["run", "a.puz"]).exits(2).says("valid UTF-8");
}

#[cfg(unix)]
#[test]
fn fmt_keeps_hard_links_the_mode_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    for (lines, is_linked) in [(1, true), (1, false), (1000, true), (1000, false)] {
        let folder = Folder::with([("a.puz", &*"ask   1\n".repeat(lines))]);
        let path = folder.path("a.puz");
        if is_linked {
            fs::hard_link(&path, folder.path("twin")).unwrap();
        }
        fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
        // Only root may give a file away.
        let _ = chown(&path, Some(1234), Some(1234));
        let facts =
            || path.metadata().map(|it| (it.uid(), it.gid(), it.mode(), it.nlink())).unwrap();
        let before = facts();
        folder.puz(&["fmt"]).exits(0);
        assert_eq!((folder.read("a.puz"), facts()), ("ask 1\n".repeat(lines), before));
        assert_eq!(folder.path("").read_dir().unwrap().count(), 1 + usize::from(is_linked));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_spec_whole_and_nothing_else() {
    for (lines, is_linked) in [(200, false), (1000, true), (1000, false)] {
        let spec = "ask 1+2\n".repeat(lines);
        let folder = Folder::with([("a.puz", &*spec)]);
        if is_linked {
            fs::hard_link(folder.path("a.puz"), folder.path("twin")).unwrap();
        }
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -f 1; exec \"$0\" fmt", env!("CARGO_BIN_EXE_puz")]);
        Said::by(shell.current_dir(folder.path(""))).exits(2).says("cannot write");
        assert_eq!(folder.read("a.puz"), spec);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 1 + usize::from(is_linked));
    }
}

#[test]
fn a_spec_with_several_names_is_formatted_once() {
    let folder = Folder::with([("a.puz", &*"ask   1\n".repeat(300))]);
    for name in ["b.puz", "c.puz", "d.puz"] {
        fs::hard_link(folder.path("a.puz"), folder.path(name)).unwrap();
    }
    folder.puz(&["fmt"]).exits(0);
    assert_eq!(folder.read("d.puz"), "ask 1\n".repeat(300));
}
