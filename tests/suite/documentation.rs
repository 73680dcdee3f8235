//! Every spec in the project passes, and so does every example in the README and the docs.

use std::path::{Path, PathBuf};

use crate::common::{Folder, Said, binary, repository};

pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files_below(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files_below(&repository("docs"), "md").into_iter().chain([repository("README.md")]);
    paths
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect()
}

/// Each fenced block's first line and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap_or((block, "")))
}

#[test]
fn the_library_of_specs_passes_without_a_warning() {
    Said::by(binary().arg("check").arg(repository("specs"))).exits(0).never_says("warning");
    for spec in files_below(&repository("specs"), "puz") {
        let is_a_rule_set = spec.parent().is_some_and(|folder| folder.ends_with("std"));
        assert!(
            is_a_rule_set != std::fs::read_to_string(&spec).unwrap().contains("expect "),
            "{}",
            spec.display()
        );
    }
}

/// A block marked `yaml,file=NAME` is a file that the page's later examples may read. One marked
/// `text,output` holds lines that the example before it prints, and one marked `csv,print=LABEL`
/// all that it writes under `--print`.
#[test]
fn every_example_does_what_its_page_says() {
    for (path, page) in pages() {
        let folder = Folder::new();
        let (mut printed, mut example) = (String::new(), "");
        for (marks, text) in blocks(&page) {
            let marks: Vec<&str> = marks.split(',').collect();
            let name =
                marks.iter().find_map(|mark| mark.strip_prefix("file=")).unwrap_or("example.puz");
            folder.write(name, text);
            if marks[0] == "puz" {
                let said = folder.puz(&["run", name]);
                let expected =
                    i32::from(marks.contains(&"fails")) + 2 * i32::from(marks.contains(&"refused"));
                (printed, example) = (said.text(), name);
                assert_eq!(said.code, Some(expected), "{}:\n{text}\n{printed}", path.display());
            } else if let Some(label) = marks.iter().find_map(|mark| mark.strip_prefix("print=")) {
                assert_eq!(folder.puz(&["run", example, "--print", label]).stdout.trim_end(), text);
            } else if marks.contains(&"output") {
                for line in text.lines().map(str::trim).filter(|line| *line != "...") {
                    assert!(
                        printed.contains(line),
                        "{}: {line:?} is not in:\n{printed}",
                        path.display()
                    );
                }
            }
        }
    }
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for (path, page) in pages() {
        let prose: String = page.split("\n```").step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains([':', ' ', '`'])) {
            assert!(
                path.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                path.display()
            );
        }
    }
}
