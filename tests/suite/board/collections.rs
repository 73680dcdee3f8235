//! Problemists' files, in and out.

use crate::common::{Folder, Said, repository};

/// Imports a file, which must be whole, and checks the spec.
#[track_caller]
fn checked(name: &str, text: &str) -> (String, Said) {
    let folder = Folder::with([(name, text)]);
    folder.puz(&["import", name, "-o", "all.puz"]).exits(0).never_says("warning");
    folder.puz(&["fmt", "--check", "all.puz"]).exits(0);
    (folder.read("all.puz"), folder.puz(&["check", "all.puz"]))
}

#[track_caller]
fn left_out(name: &str, text: &str, words: &str) {
    let said = Folder::with([(name, text)]).puz(&["import", name]);
    let reasons = said.exits(2).stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(reasons.contains(words), "{words:?} is not in {reasons}");
}

fn olive(stipulation: &str, more: &str) -> String {
    format!(
        "---\nalgebraic:\n  white: [Kf6, Qg1]\n  black: [Kh7]\nstipulation: '{stipulation}'\n{more}\n"
    )
}

/// A `console` block is a command and lines that it prints.
#[test]
fn the_guide_goes_from_an_olive_file_to_a_checked_collection() {
    let guide = std::fs::read_to_string(repository("docs/guides/problemists.md")).unwrap();
    let (folder, mut codes) = (Folder::new(), Vec::new());
    for block in guide.replace("\r\n", "\n").split("\n```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("yaml,file=problems.olv", text) => folder.write("problems.olv", text),
            ("console", text) => {
                let (command, lines) = text.split_once('\n').unwrap();
                let said = folder.puz(&command.split(' ').skip(2).collect::<Vec<_>>());
                lines.lines().for_each(|line| _ = said.says(line));
                codes.extend(said.code);
            }
            _ => {}
        }
    }
    assert_eq!(codes, [1, 1, 1, 0]);
    assert!(folder.read("results.xml").contains("<failure"));
}

#[test]
fn popeye_input_is_the_same_in_its_three_languages() {
    let texts = [
        "BeginProblem\nAuthor A\nOrigin B\nPieces White Kh1 Qc5 Rb4 Black Kh3 Pf4h2\nStip s#2\nOption Var NoCastling e1\nTwin Move f4 g4\nEndProblem",
        "anf\r\nautor A\r\nquelle B\r\nsteine wei kh1 dc5 tb4\r\n schw kh3 b f4h2\r\nford s# 2\r\nopti vari keinero e1\r\nzwil verse f4 g4\r\nende\r\n",
        "debut\nauteur A\nsource B\nforsyth 24/2D5/1T3p2/7r/7p/7R\nenonce S#2\noption sansroq e1\njumeau depl f4g4",
    ];
    let specs = texts.map(|text| {
        let (spec, said) = checked("input.txt", text);
        said.exits(0);
        spec
    });
    assert!(specs.iter().all(|spec| *spec == specs[0]), "{specs:#?}");
    for part in
        ["author \"A\"", "source \"B\"", "castling \"kq\"", "twin(\"move f4 g4\").problem(\"s#2\")"]
    {
        assert!(specs[0].contains(part), "{}", specs[0]);
    }
}

#[test]
fn popeye_s_options_and_twins_carry_over() {
    let start = "begin\npieces white kf6 qg1 ga1 pe4 black kh7 pd4\nstip h#2\n";
    let folder = Folder::new();
    for (more, stated) in [
        ("option whitetoplay duplex", "problem(\"h#1.5 duplex\")"),
        ("option halfduplex enpassant e2e3e4", "en_passant e3"),
        (
            "zero rotate 90 twin cont stip =1 add black na2",
            "twin(\"rotate 90, add black Ia2\").problem(\"=1\")",
        ),
        ("remark 2 solutions", "len(it.lines) == 2"),
        ("latex out.tex\ng DU grasshopper\nauthor C", "piece grasshopper = \"gQ\" as \"G\""),
    ] {
        folder.puz_reading(&["import", "-"], &format!("{start}{more}\nend")).exits(0).says(stated);
    }
    for (more, reason) in [
        ("condition Circe", "fairy condition `Circe`"),
        ("twin cond Madrasi", "fairy condition `Madrasi`"),
        ("option quodlibet", "no option `quodlibet`"),
        ("stip h==2", "`h==2` is not a stipulation"),
        ("pieces white roa3", "fairy piece `ro`"),
        ("pieces white royal sa3", "`royal`"),
        ("pieces neutral pa3", "`neutral` pieces"),
        ("forsyth 65K", "not a position"),
        ("frobnicate", "not a command"),
    ] {
        left_out("a.inp", &format!("{start}{more}\nend"), reason);
        let good = "\nnext\npieces white kf6 qg1 black kh7\nstip #1\nend";
        folder
            .puz_reading(&["import", "-"], &format!("{start}{more}{good}"))
            .exits(1)
            .says("board \"2\"");
    }
}

#[test]
fn a_published_solution_becomes_an_expectation() {
    let all = "1.Kh8 Qg7#\n  1.Kh7-h6 Qg1-h1 # {a remark}\n  1...Qg1-g7 # 1.Kh6 Qh2# 1.Kh6 Q:g6#";
    for (stipulation, more, code) in [
        ("#1", "solution: 1.Qg5? but 1...Kh8! 1. Qg7#!", 0),
        ("#1", "solution: 1.Qh1+ !", 1),
        ("h#1", &format!("solution: |\n  {all}"), 0),
        ("h#1", &format!("intended-solutions: 2.1\nsolution: |\n  {all}"), 1),
        ("h#1", &format!("solution: |\n  {}", all.replace('\n', "\n  Cooks:\n")), 1),
        ("h#1", "intended-solutions: 4", 0),
        ("h#1", "", 1),
    ] {
        checked("a.olv", &olive(stipulation, more)).1.exits(code);
    }
    let (spec, _) = checked("a.olv", &olive("ser-h#2", "solution: 1.Kh6 2.Kh5 Qg5# 2.Kh7 Qg7#"));
    assert!(spec.contains(r#"["Kh6", "Kh7", "Qg7"]"#), "{spec}");
    let prose = olive("h#1", "solution: 1.Kh8 Dg7#");
    Folder::new().puz_reading(&["import", "-"], &prose).exits(0).says("weaker-check").says("== 1");
}

#[test]
fn a_faulty_olive_entry_hides_no_other() {
    let text = [olive("#1", "authors: [a"), olive("#1", "source: !!python/unicode 'B'")].concat();
    Folder::new().puz_reading(&["import", "-"], &text).exits(1).says("YAML").says("source \"B\"");
    left_out("a.olv", &olive("#1", "").replace("'#1'", "#1"), "no stipulation");
    left_out("a.olv", &olive("#1", "twins: {b: Move f6}"), "two squares");
}

#[test]
fn a_stranger_s_words_stay_words() {
    let name = r#"\"} ask {1 // 0} \u202e\\\nexpect false"#;
    let (spec, said) =
        checked("a.olv", &olive("#1", &format!("authors: [\"{name}\"]\ncomments: [\"{name}\"]")));
    said.exits(0);
    assert!(!spec.contains('\u{202e}'));
}

#[test]
fn pgn_and_epd_give_their_lengths_in_the_usual_ways() {
    let fen = "7k/8/5K2/8/8/8/8/R7 w - -";
    let game = |tags: &str, moves: &str| {
        format!("[Event \"#12\"]\n{tags}\n[FEN \"{fen} 0 1\"]\n\n{moves}\n")
    };
    for (name, text, code) in [
        ("a.pgn", game("", "1. Kg6 (1. Kf7 $1) (1. Ra7? Kg8) Kg8 {forced} 2. Ra8# 1-0"), 0),
        ("a.pgn", game("", "1.Kg6 Kg8 2.Ra8#"), 1),
        ("a.pgn", game("[White \"Mate in two\"]", "1. Kg6! (1. Kf7!) *"), 0),
        ("a.pgn", game("[Stipulation \"#2\"]", "*").repeat(2), 1),
        ("a.epd", format!("{fen} bm Kg6 Kf7; dm 2; id \"a; b\";"), 0),
        ("a.epd", format!("# a comment\r\n{fen} 0 1 bm #2;\r\n"), 1),
        ("a.epd", format!("{fen} bm Kg6; c0 \"mate in 2\";"), 1),
    ] {
        let (spec, said) = checked(name, &text);
        assert!(spec.contains("problem(\"#2\")"), "{spec}");
        said.exits(code);
    }
    let folder = Folder::with([("a.epd", &*format!("{fen} bm Kg6 Kf7;"))]);
    folder.puz(&["import", "a.epd", "-o", "a.puz"]).exits(0).says("weaker-check");
    folder.puz(&["check", "a.puz"]).exits(0);
    left_out("a.pgn", "[Event \"?\"]\n\n1. e4 e5 *", "no `FEN` tag");
    left_out("a.pgn", &game("[Variant \"Atomic\"]", "*"), "`Atomic`");
    left_out("a.pgn", &game("", "1. Kg6 {and"), "never closed");
    left_out("a.epd", &format!("{fen} bm #-2;"), "no length of a mate");
    left_out("a.epd", "7k/8/5K2/8 w - - dm 2;", "not the FEN");
}

#[test]
fn what_is_exported_comes_back_with_the_same_solutions() {
    let spec = r##"board "A \"title\"" {
      author "A"; source "B"
      letters german
      white "Ke1 Th1 Tg2 Bg5"; black "Ka1 Bf5"
      castling "-"; en_passant f6
      ask problem("#2").keys
      ask problem("h#1.5").keys
      ask twin("add black Tb8").problem("h#1 duplex").keys
      ask twin("remove f5").problem("ser-#2").keys
    }"##;
    let folder = Folder::with([("a.puz", spec)]);
    let answers = |file: &str| {
        let report = folder.puz(&["run", file, "--format", "json"]).json();
        let puzzles = report["files"][0]["puzzles"].as_array().unwrap().clone();
        puzzles.iter().map(|it| it["results"][0]["value"].to_string()).collect::<Vec<_>>()
    };
    let [pgn, popeye] = ["pgn", "inp"].map(|extension| {
        let (file, back) = (format!("a.{extension}"), format!("{extension}.puz"));
        folder.puz(&["export", "a.puz", "-o", &file]).exits(0).says("Wrote 5 puzzles");
        folder.puz(&["import", &file, "-o", &back]).exits(0);
        assert!(folder.read(&back).contains("author \"A\"\n  source \"B\""));
        answers(&back)
    });
    assert_eq!(pgn, popeye);
    folder.puz(&["check", "pgn.puz"]).never_says("as published");
    assert!(folder.read("a.inp").contains("NoCastling h1 EnPassant f7f6f5"));
    assert!(folder.read("a.pgn").contains("-- 2."));
}

#[test]
fn what_a_format_cannot_hold_is_listed() {
    let spec = r#"board "small" { size 4; white "Ka1"; black "Kd4"; ask mate(1) }
      board "fairy" { piece x = "gQ" as "X"; white "Ka1 Xb1"; black "Kd4"; ask mate(1) }
      board "bare" { white "Ka1"; black "Kd4" }"#;
    let export = |format| Folder::new().puz_reading(&["export", "-", "--format", format], spec);
    export("popeye").exits(1).says("White Ka1 Gb1").says("export `small`").says("export `bare`");
    export("pgn").exits(1).says("[Event \"bare\"]").says("export `small`").says("export `fairy`");
}
