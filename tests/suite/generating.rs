//! `puz generate`, and the options of `generate(x, seed)`.

use crate::common::{Folder, Said, check, repository};

fn generate(folder: &Folder, call: &str) -> Said {
    folder.puz(&["generate"].into_iter().chain(call.split(' ')).collect::<Vec<_>>())
}

/// A spec whose every puzzle expects this too.
fn expecting(spec: &str, condition: &str) -> String {
    assert!(spec.contains("  expect unique\n"), "{spec}");
    spec.replace("  expect unique\n", &format!("  expect unique\n  expect {condition}\n"))
}

#[test]
fn every_genre_has_a_recipe_whose_puzzle_passes_and_is_formatted() {
    let folder = Folder::new();
    let helpers = ["checks", "grids", "more_variants"];
    for entry in repository("specs/std").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let recipes = text.lines().filter_map(|it| it.strip_prefix("rule new_")?.split_once('('));
        let genres: Vec<&str> = recipes.map(|it| it.0).collect();
        assert!(!genres.is_empty() || helpers.iter().any(|&it| path.file_stem().unwrap() == it));
        for genre in genres {
            let size = match genre {
                "battleships" | "lits" | "star_battle" | "hashi" | "yajilin" => 5,
                _ => 4,
            };
            generate(&folder, &format!("{genre} --size {size} -j 1 -o {genre}.puz")).exits(0);
            assert!(folder.read(&format!("{genre}.puz")).contains("expect difficulty in"));
        }
    }
    folder.puz(&["check"]).exits(0).never_says("warning");
    folder.puz(&["fmt", "--check"]).exits(0);
}

#[test]
fn a_seed_gives_the_same_different_puzzles_on_any_number_of_cores() {
    let folder = Folder::new();
    let made =
        |rest: &str| generate(&folder, &format!("kenken --size 4 {rest}")).exits(0).stdout.clone();
    let four = made("--count 4 --seed owl -j 1");
    assert_eq!(four, made("--count 4 --seed owl -j 3"));
    let bodies = |spec: &str| -> Vec<String> {
        spec.split("csp ").skip(1).map(|it| it.split_once('\n').unwrap().1.trim().into()).collect()
    };
    assert_eq!(bodies(&four)[..2], bodies(&made("--count 2 --seed owl")));
    assert_ne!(bodies(&four)[..1], bodies(&made("--seed 2")));
    // There are two Latin squares of 2 by 2, and each has four puzzles of one given.
    generate(&folder, "latin --size 2 --count 8").exits(0);
    generate(&folder, "latin --size 2 --count 9 --timeout 1").exits(3).says("made 8 of 9");
}

#[test]
fn the_clues_have_the_symmetry() {
    let folder = Folder::new();
    for (symmetry, image) in [
        ("rotational", "(6 - r, 6 - c)"),
        ("quarter", "(c, 6 - r)"),
        ("mirror", "(r, 6 - c)"),
        ("flip", "(6 - r, c)"),
        ("diagonal", "(c, r)"),
        ("full", "(c, r)"),
    ] {
        let made = generate(&folder, &format!("latin --size 5 --symmetry {symmetry}"));
        let holds = format!("{{{image} for (r, c) in find(given, none)}} == find(given, none)");
        let holds = holds + " and len(find(given, none)) > 8";
        check(&expecting(&made.exits(0).stdout, &holds)).exits(0);
    }
    let cages = generate(&folder, "kenken --size 4 --symmetry rotational");
    let turned = "{{(5, 5) - p for p in cage} for cage in values(regions_of(cages))}";
    check(&expecting(
        &cages.exits(0).stdout,
        &format!("{turned} == set(values(regions_of(cages)))"),
    ))
    .exits(0);
    generate(&folder, "masyu --size 4x6 --symmetry quarter").exits(2).says("need a square");
    generate(&folder, "nonogram --size 4 --symmetry mirror").exits(3).says("lacks mirror symmetry");
}

#[test]
fn the_difficulty_is_in_the_range() {
    for range in ["8..12", "25..40"] {
        let made =
            generate(&Folder::new(), &format!("futoshiki --size 4 --count 2 --difficulty {range}"));
        check(&expecting(&made.exits(0).stdout, &format!("difficulty in {range}"))).exits(0);
    }
}

#[test]
fn a_request_that_is_not_met_is_undecided_with_the_nearest_puzzle() {
    let folder = Folder::new();
    let made = generate(&folder, "sudoku --size 4 --difficulty 90..99 --timeout 1 -o week");
    made.exits(3).says("not-generated").says("not 90..99");
    assert!(folder.read("week/sudoku-nearest.puz").contains("# NOT AS ASKED."));
    assert!(!folder.path("week/sudoku-1.puz").exists());
    folder.puz(&["check"]).exits(0);
}

#[test]
fn nothing_is_overwritten_and_a_wrong_call_writes_nothing() {
    let folder = Folder::with([("mine.puz", "# mine"), ("week/sudoku-2.puz", "# mine")]);
    generate(&folder, "sudoku -o mine.puz").exits(2).says("never overwrites");
    generate(&folder, "sudoku --count 3 -o week").exits(2).says("sudoku-2.puz");
    generate(&folder, "sudoko -o new.puz").exits(2).says("did you mean `sudoku`");
    generate(&folder, "sudoku --size 7 -o new.puz").exits(2).says("cannot be divided into boxes");
    generate(&folder, "sudoku --difficulty 40..20").exits(2).says("`20..40`");
    assert_eq!(folder.read("mine.puz") + &folder.read("week/sudoku-2.puz"), "# mine# mine");
    assert!(!folder.path("week/sudoku-1.puz").exists() && !folder.path("new.puz").exists());
}

#[test]
fn the_manual_s_genre_is_generated_from_its_file() {
    let page = std::fs::read_to_string(repository("docs/generating.md")).unwrap();
    let rules = page.split("```puz\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::with([("rules/shy.puz", rules)]);
    generate(&folder, "rules/shy.puz --size 4x5 --count 2 -o out").exits(0);
    assert!(folder.read("out/shy-2.puz").contains("import \"../rules/shy.puz\""));
    folder.puz(&["check", "out"]).exits(0);

    for (right, wrong, words) in [
        ("rule new_shy", "rule make_shy", "does not say how to make"),
        ("grid, seed) {", "grid, seed, level) {", "not given `level`"),
        ("{\"numbers\": none}", "{\"plan\": none}", "that the `csp` reads"),
        ("count(plan.shaded[q]", "count(plan.shades[q]", "shades"),
    ] {
        folder.write("broken.puz", rules.replace(right, wrong));
        generate(&folder, "broken.puz").exits(2).says(words);
    }
}

#[test]
fn a_clue_whose_going_changes_other_constraints_is_dug_out_too() {
    // A blank says that a number is not 1, so no one solver serves every choice of clues.
    let rules = r#"
        rule ones(x, seen) {
          require increasing(x)
          for i in 1..len(x) { clue if seen[i] == none then x[i] != 1 else x[i] == seen[i] }
        }
        rule new_ones() {
          let seen = [1, 1, 2, 2, 2, 2]
          let optional = {"seen": none}
          csp { var x[1..6] in 1..3; use ones(x, seen) }
        }"#;
    let folder = Folder::with([("ones.puz", rules)]);
    generate(&folder, "ones.puz -o new.puz").exits(0);
    assert!(folder.read("new.puz").contains("none, none, none, 2]"));
    folder.puz(&["check", "new.puz"]).exits(0);
}

#[test]
fn the_answer_takes_a_symmetry_and_a_difficulty() {
    let latin = |rest: &str| {
        check(&format!(
            "import \"std/latin\"\ncsp {{ var x[1..5, 1..5] in 1..5; use latin(x)\n{rest} }}"
        ))
    };
    latin(
        "let made = generate(x, 3, {symmetry: \"rotational\", difficulty: 10..12})
         expect assuming(givens(x, made)).difficulty in 10..12
         expect all(made[(6, 6) - p] == none for p in find(made, none))",
    )
    .exits(0);
    latin("ask generate(x, 3, {symmetry: \"rotation\"})").exits(2).says("rotational");
    latin("ask generate(x, 3, {level: 3})").exits(2).says("`symmetry` and `difficulty`");
}

#[test]
fn random_layouts_are_as_their_options_say() {
    check(
        r#"let grid = [[(r + 2 * c) % 5 for c in 1..6] for r in 1..5]
           def parts(rooms) = values(regions_of(rooms))
           for seed in 1..4 {
             let rooms = random_regions(grid, 2..4, seed, {distinct: grid})
             expect set(parts(rooms)) == set(groups_of(rooms))
             for room in parts(rooms) { expect len(room) in 2..4 and all_different(grid[p] for p in room) }
             for room in parts(random_regions(grid, 2..6, seed, {shape: "rectangle"})) {
               expect product(list(max(room) - min(room) + (1, 1))) == len(room)
             }
             for room in parts(random_regions(grid, 1..9, seed, {shape: "centred"})) {
               expect {min(room) + max(room) - p for p in room} == room
             }
             for room in parts(random_regions(grid, [2], seed, {counting: find(grid, 0)})) {
               expect len(room & find(grid, 0)) == 2
             }
             let path = random_path(cells(grid), seed)
             expect set(path) == cells(grid) and all(path[i] in neighbors(grid, path[i - 1]) for i in 2..30)
             let moved = reshaped(random_regions(grid, [6], seed), {(3, 3)}, {}, seed)
             expect len(groups_of(moved)) == 5 and {len(room) for room in parts(moved)} != {6}
           }
           expect random_regions([[0, 0, 0]], [2], 1) == none"#,
    )
    .exits(0);
}

#[test]
fn the_manual_has_the_levels_of_the_rule_files() {
    let read = |path: &str| std::fs::read_to_string(repository(path)).unwrap();
    let page = read("docs/solving-path.md");
    let table = page.split_once("### Easy, medium and hard").unwrap().1;
    let rows: Vec<&str> = table.lines().filter_map(|it| it.strip_prefix("| `")).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let fields: Vec<&str> = row.split(" | ").map(|it| it.trim_end_matches('`')).collect();
        let usual = format!("{{size: {}, medium: {}}}", fields[1], fields[3]);
        assert!(read(&format!("specs/std/{}.puz", fields[0])).contains(&usual), "{row}");
    }
}
