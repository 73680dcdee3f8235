use std::path::Path;

use super::{format, names};
use crate::outcome::SourceId;
use crate::syntax::{self, TokenKind};

/// The IR as text, without its spans.
fn meaning(text: &str) -> String {
    let (block, errors) = syntax::parse(SourceId(0), text);
    assert!(errors.is_empty(), "{text}\n{errors:?}");
    let dump = format!("{block:?}");
    dump.split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let comments =
        syntax::tokens(text).into_iter().filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| text[token.range].trim_end()).collect()
}

/// Formats, and checks all that must hold for any spec.
#[track_caller]
fn formatted(text: &str) -> String {
    let once = format(text).unwrap_or_else(|errors| panic!("{text}\n{errors:?}"));
    assert!(meaning(&once) == meaning(text), "the meaning changed:\n{text}\n{once}");
    assert_eq!(comments(&once), comments(text), "{text}");
    assert_eq!(format(&once).unwrap(), once, "not stable, from:\n{text}");
    once
}

/// The specs below a folder, those in Markdown pages too.
fn specs_below(folder: &Path, specs: &mut Vec<String>) {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().map(|it| it.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let text = || syntax::decode(&std::fs::read(&path).unwrap()).unwrap_or_default();
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("puz") => specs.push(text()),
            Some("md") => specs.extend(text().split("```puz").skip(1).filter_map(|block| {
                Some(block.split_once('\n')?.1.split_once("```")?.0.to_owned())
            })),
            None if !path.ends_with("target") && !path.ends_with(".git") => {
                specs_below(&path, specs);
            }
            _ => {}
        }
    }
}

/// The same spec with other white space, and with comments if they are wanted.
fn scrambled(text: &str, random: &mut fastrand::Rng, gaps: &[&str]) -> String {
    let (mut result, mut done, mut quotes) = (String::new(), 0, 0);
    let tokens = syntax::tokens(text);
    let pinned = names::pinned(text, &tokens);
    for (at, token) in tokens.into_iter().enumerate() {
        let source = &text[token.range.clone()];
        result += &text[done..token.range.start];
        let is_free = quotes == 0 && !pinned.iter().any(|run| run.contains(&at));
        let may_be_spaced =
            is_free && token.kind != TokenKind::Attached && !["//", "%"].contains(&source);
        if may_be_spaced && random.usize(..3) == 0 {
            result += gaps[random.usize(..gaps.len())];
        }
        match token.kind {
            TokenKind::Open if !"([{".contains(source) => quotes += 1,
            TokenKind::Close if !")]}".contains(source) => quotes -= 1,
            _ => {}
        }
        result += source;
        done = token.range.end;
    }
    result
}

#[test]
fn every_spec_of_the_project_keeps_its_meaning_however_it_is_spaced() {
    let mut specs = vec![include_str!("untidy.txt").to_owned(); 20];
    specs_below(Path::new(env!("CARGO_MANIFEST_DIR")), &mut specs);
    specs.retain(|spec| syntax::parse(SourceId(0), spec).1.is_empty());
    let mut random = fastrand::Rng::with_seed(6);
    for spec in specs {
        let tidy = formatted(&spec);
        let respaced = scrambled(&tidy, &mut random, &[" ", "\t", "\u{a0} ", " \u{200b}"]);
        assert_eq!(formatted(&respaced.replace('\n', "\r\n")), tidy);
        formatted(&scrambled(&spec, &mut random, &[" ", "\n", "\n\n\n ", " # a\n", "\n# b \r"]));
    }
}

#[test]
fn the_layout() {
    insta::assert_snapshot!(formatted(include_str!("untidy.txt")));
}

#[test]
fn any_diagram_keeps_its_cells() {
    let marks = "1;10;−1;.;-;ab;♞;行;'a  b';#;|;|; ; ; ;  ;\t;\n;\n;\n--+--\n;\n|---|\n;/;,;[;];│;…;\u{200b}";
    let marks: Vec<&str> = marks.split(';').collect();
    let mut random = fastrand::Rng::with_seed(7);
    let mut tried = 0;
    while tried < 1500 {
        let drawing: String =
            (0..random.usize(1..16)).map(|_| marks[random.usize(..marks.len())]).collect();
        let spec = format!("ask diagram {{{drawing}}}");
        if syntax::parse(SourceId(0), &spec).1.is_empty() {
            formatted(&spec);
            tried += 1;
        }
    }
}

#[test]
fn an_empty_spec_stays_empty() {
    assert_eq!(formatted(" \n;\n"), "");
}
