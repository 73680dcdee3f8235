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

#[test]
fn any_encoding_becomes_plain_utf8() {
    let folder = Folder::new();
    let wide = "\u{feff}ask “é” ≠ −1\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("wide.puz", wide.collect::<Vec<u8>>());
    folder.write("old.puz", b"ask\xA0\x93\xE9\x94 != \x961\r");
    folder.write("marked.puz", "\u{feff}ask \"é\" != -1\n");
    folder.puz(&["fmt"]).exits(0).says("3 files formatted");
    for name in ["wide.puz", "old.puz", "marked.puz"] {
        assert_eq!(folder.read(name), "ask \"é\" != -1\n");
    }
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
