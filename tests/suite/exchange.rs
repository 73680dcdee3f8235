//! `puz import` and `puz export`, whatever the format.

use crate::common::Folder;

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;\n";

#[test]
fn a_collection_goes_in_is_checked_and_comes_out() {
    let folder = Folder::with([("one.epd", MORPHY)]);
    folder.puz(&["import", "one.epd", "-o", "new/one.puz"]).exits(0).says("Wrote 1 puzzle");
    folder.puz(&["check", "new/one.puz"]).exits(0);
    folder.puz(&["fmt", "--check", "new/one.puz"]).exits(0);
    folder.puz(&["export", "new/one.puz", "-o", "one.pgn"]).exits(0);
    assert!(folder.read("one.pgn").contains("[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]"));
}

#[test]
fn neither_command_overwrites() {
    let folder = Folder::with([("one.epd", MORPHY), ("mine.puz", "board {}"), ("mine.pgn", "*")]);
    folder.puz(&["import", "one.epd", "-o", "mine.puz"]).exits(2).says("never overwrites");
    folder.puz(&["export", "mine.puz", "-o", "mine.pgn"]).exits(2).says("never overwrites");
    assert_eq!([folder.read("mine.puz"), folder.read("mine.pgn")], ["board {}", "*"]);
}

#[test]
fn what_is_left_out_is_listed_and_sets_the_exit_code() {
    let bare = "kbK5/pp6/1P6/8/8/8/8/R7 w - -\n";
    let folder = Folder::with([("some.epd", &*format!("{MORPHY}{bare}")), ("none.epd", bare)]);
    let said = folder.puz(&["import", "some.epd", "-o", "some.puz"]);
    said.exits(1).says("cannot-state").says("some.epd:2").says("left out 1");
    folder.puz(&["check", "some.puz"]).exits(0);
    folder.puz(&["import", "none.epd", "-o", "none.puz"]).exits(2).says("Wrote nothing");
    assert!(!folder.path("none.puz").exists());
}

#[test]
fn the_format_goes_by_the_flag_the_extension_or_the_text() {
    let folder = Folder::with([("notes.txt", "Dear editor"), ("empty.epd", ""), ("a.puz", "")]);
    folder.puz_reading(&["import", "-"], MORPHY).exits(0).says("board");
    folder.puz(&["import", "notes.txt"]).exits(2).says("unknown-format");
    folder.puz(&["import", "notes.txt", "--format", "epd"]).exits(2).says("cannot-state");
    folder.puz(&["import", "empty.epd"]).exits(2).says("holds no puzzle");
    folder.puz(&["export", "a.puz"]).exits(2).says("--format");
}

#[test]
fn a_file_in_a_code_page_needs_its_encoding() {
    let folder = Folder::new();
    folder.write("old.epd", b"kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2; id \"M\xfcller\";\n");
    folder.puz(&["import", "old.epd"]).exits(2).says("--encoding");
    folder.puz(&["import", "old.epd", "--encoding", "windows-1252"]).exits(0);
}
