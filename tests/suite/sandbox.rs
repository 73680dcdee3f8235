//! What `load` and `import` may read.

use crate::common::{Folder, Said};

/// A project, and a file beside it that its specs must not see.
fn project() -> Folder {
    Folder::with([
        ("outside/secret.txt", "hunter2"),
        ("project/puz.yaml", ""),
        ("project/data/n.txt", "seven"),
        ("project/.git/config", "hunter2"),
    ])
}

fn load(folder: &Folder, path: &str, flags: &[&str]) -> Said {
    folder.write("project/specs/a.puz", format!("ask load({path:?})"));
    folder.puz(&[&["run", "project/specs/a.puz"], flags].concat())
}

#[test]
fn a_spec_reads_below_its_root_and_nowhere_else() {
    let folder = project();
    load(&folder, "../data/n.txt", &[]).exits(0).says("seven");
    let absolute = folder.path("outside/secret.txt");
    for path in [
        "../../outside/secret.txt",
        "../../outside/secrets.txt",
        "nowhere/../../../outside/secrets.txt",
        "../.git/config",
        absolute.to_str().unwrap(),
    ] {
        let said = load(&folder, path, &[]);
        said.exits(2).says("outside-root").never_says("hunter2").never_says("did you mean");
    }
    load(&folder, "../../outside/secret.txt", &["--allow-read=outside"]).exits(0).says("hunter2");
}

#[test]
fn an_import_is_held_to_the_root_and_follows_paths_from_itself() {
    let folder = project();
    folder.write("project/a.puz", "import \"data/rules.puz\"\nask n");
    folder.write("project/data/rules.puz", "let n = load(\"n.txt\")");
    folder.puz(&["run", "project/a.puz"]).exits(0).says("seven");
    folder.write("project/data/rules.puz", "import \"../../outside/secret.txt\"\nlet n = 1");
    folder.puz(&["run", "project/a.puz"]).exits(2).says("outside-root").never_says("hunter2");
}

#[test]
fn with_no_marker_the_root_is_the_current_folder_or_else_the_specs_own() {
    let folder = Folder::with([("n.txt", "seven"), ("specs/a.puz", "ask load(\"../n.txt\")")]);
    folder.puz(&["run", "specs"]).exits(0).says("seven");
    Folder::new()
        .puz(&["run", folder.path("specs").to_str().unwrap()])
        .exits(2)
        .says("outside-root");
}

#[test]
fn a_missing_file_is_named_with_its_nearest_neighbour() {
    let said = load(&project(), "../data/n.text", &[]);
    said.exits(2).says("`project/data/n.text`").says("did you mean `n.txt`?");
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let folder = project();
    let file = std::fs::File::create(folder.path("project/huge.txt")).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    load(&folder, "../huge.txt", &[]).exits(2).says("too-large").says("64 MB");
}

#[cfg(unix)]
#[test]
fn links_are_resolved_before_the_check() {
    let folder = project();
    let link = |to, from| std::os::unix::fs::symlink(folder.path(to), folder.path(from)).unwrap();
    link("project/data/n.txt", "project/near.txt");
    link("outside/secret.txt", "project/far.txt");
    link("outside", "project/door");
    load(&folder, "../near.txt", &[]).exits(0).says("seven");
    for path in ["../far.txt", "../door/secret.txt", "../door/missing.txt"] {
        load(&folder, path, &[]).exits(2).says("outside-root");
    }
    link("outside/secret.txt", "project/data/linked.puz");
    link("outside/secret.txt", "project/specs/puz.yaml");
    folder.puz(&["run", "project"]).exits(2).says("linked.puz` lies outside").never_says("hunter2");
}

#[cfg(unix)]
#[test]
fn only_regular_files_are_read() {
    let folder = project();
    let _socket = std::os::unix::net::UnixListener::bind(folder.path("project/socket")).unwrap();
    for path in ["../data", "../socket"] {
        load(&folder, path, &[]).exits(2).says("not-a-file");
    }
    load(&folder, "/dev/null", &["--allow-read=/dev"]).exits(2).says("not-a-file");
}

#[test]
fn a_fault_in_data_points_at_its_line() {
    let folder = Folder::with([
        ("a.puz", "ask load(\"rows.csv\")"),
        ("rows.csv", "Week 3;\r\nid;length\r\n1;2\r\n2;3;4\r\n"),
    ]);
    folder.puz(&["check"]).exits(2).says("rows.csv:4:1").says("a.puz:1:5");
}
