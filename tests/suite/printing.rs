//! Every plain value prints as source text that reads back equal in the same place.

use fastrand::Rng;

use crate::in_process::{passes, run};

const TEXTS: [&str; 14] = [
    "",
    "a",
    "red",
    "k",
    "white",
    "two words",
    "for",
    "true",
    "e4",
    "é♞",
    "\\\"",
    "\\{x}",
    "a\\nb\\t",
    "\\u{1b}“”\\\\",
];
const NUMBERS: [&str; 7] =
    ["0", "1", "-7", "4", "5", "9223372036854775807", "(-9223372036854775807 - 1)"];

/// Source text for a random value.
fn value(random: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return atom(random);
    }
    let items: String = (0..random.usize(..4)).map(|_| value(random, depth - 1) + ",").collect();
    match random.usize(..7) {
        0 => format!("[{items}]"),
        1 => format!("({items})"),
        2 => format!("{{{items}}}"),
        3 => format!("{{key: {} for key in {{{items}}}}}", value(random, depth - 1)),
        4 => format!("({}..{} | {{{items}}})", random.i8(..0), random.i8(..)),
        _ => atom(random),
    }
}

fn atom(random: &mut Rng) -> String {
    match random.usize(..8) {
        0 => "none".to_owned(),
        1 => random.bool().to_string(),
        2 => format!("({}, {})", random.u8(..10), random.u8(..10)),
        3 | 4 => NUMBERS[random.usize(..NUMBERS.len())].to_owned(),
        _ => format!("\"{}\"", TEXTS[random.usize(..TEXTS.len())]),
    }
}

#[test]
fn printed_values_read_back_equal() {
    let places = [
        ("", ""),
        ("enum Color { red }\nlet k = 3\nlet white = 0\n", ""),
        ("board {\n", "}"),
        ("board { let e4 = 1\n", "}"),
    ];
    for (seed, (opening, closing)) in (0..).zip(places) {
        let mut random = Rng::with_seed(seed);
        let values: Vec<String> = (0..400).map(|_| value(&mut random, 3)).collect();
        let in_place = |lines: Vec<String>| format!("{opening}{}\n{closing}", lines.join("\n"));
        let asked = run(&in_place(values.iter().map(|value| format!("ask {value}")).collect()));
        let document: serde_json::Value = serde_json::from_str(&asked.to_json()).unwrap();
        let results = document["files"][0]["puzzles"][0]["results"].as_array().unwrap();
        let printed = results.iter().filter_map(|result| result["printed"].as_str());
        let lines: Vec<_> = values
            .iter()
            .zip(printed)
            .map(|(value, printed)| format!("expect {value} == {printed}"))
            .collect();
        assert_eq!(lines.len(), values.len(), "{asked}");
        passes(&in_place(lines));
    }
}
