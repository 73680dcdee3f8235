use super::tree::MAX_DEPTH;
use super::*;

fn attempt(name: &str, text: &str) -> Result<Datum> {
    read(name, SourceId(0), text, &Budget::unlimited(1))
}

/// The value as text, with the entries of each map sorted.
fn value(name: &str, text: &str) -> String {
    attempt(name, text).unwrap_or_else(|error| panic!("{text}: {error:?}")).to_string()
}

/// The code of the refusal, and the text that it points at.
fn refusal<'a>(name: &str, text: &'a str) -> (&'static str, &'a str) {
    let error = attempt(name, text).expect_err(text);
    (error.code.name, &text[error.span().expect("a place").range()])
}

fn places<'a>(datum: &Datum, text: &'a str, found: &mut Vec<&'a str>) {
    found.push(&text[datum.span.range()]);
    match &datum.kind {
        DatumKind::List(items) => items.iter().for_each(|item| places(item, text, found)),
        DatumKind::Map(entries) => entries.iter().for_each(|(_, item)| places(item, text, found)),
        _ => {}
    }
}

#[test]
fn every_value_has_its_own_place() {
    let in_yaml = ["é♚: [1, '♜']", "[1, '♜']", "1", "'♜'", "7"];
    for (name, text, expected) in [
        ("a.yaml", "- é♚: [1, '♜']\n- 7 # no\n", &in_yaml[..]),
        ("a.json", r#"[{"é": "a\"b"}, -12]"#, &[r#"{"é": "a\"b"}"#, r#""a\"b""#, "-12"]),
        ("a.csv", "a,b\r\n♚ , \"x,y\"\r\n", &["♚ , \"x,y\"", "♚", "\"x,y\""]),
        ("a.txt", "one \r\n\r\n two", &["one", " two"]),
    ] {
        let mut found = Vec::new();
        places(&attempt(name, text).unwrap(), text, &mut found);
        assert_eq!(found[1..], *expected);
    }
}

#[test]
fn yaml_follows_the_core_schema() {
    assert_eq!(
        value("a.YML", "[no, True, ~, -3, +4, 0x1f, 0o17, 012345678, '5', !!str 6, 1.2.3, inf]"),
        r#"["no", true, none, -3, 4, 31, 15, "012345678", "5", "6", "1.2.3", "inf"]"#
    );
    assert_eq!(value("a.yaml", "---\na:\n...\n---\n"), r#"{"a": none}"#);
    assert_eq!(value("a.yaml", "# nothing"), "none");
}

#[test]
fn yaml_follows_anchors_and_merges() {
    assert_eq!(value("a.yaml", "[&a 1, &a 2, &b 3, *a, *b]"), "[1, 2, 3, 2, 3]");
    let merged = value("a.yaml", "- &base {a: 1, b: 2}\n- {b: 3, <<: *base}");
    assert_eq!(merged, r#"[{"a": 1, "b": 2}, {"a": 1, "b": 3}]"#);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "id,best moves\n1,\"L,R\"\n007,\n",
        "ID;Best  Moves \r\n1;L,R\r\n007;",
        "sep=;\nid;best moves\n1;L,R\n007",
        "id\tbest moves\r1\tL,R\r\r007\t\r",
        "Week 3, again;;\n;;\n;id;best moves\n;1;L,R\n;;\n;007;\n",
        "Week 3\n\n\"id\", \"best moves\",\n\"1\", \"L,R\",\n007,,\n",
        ",id,best moves\n0,1,\"L,R\"\n1,007,\n",
    ] {
        let expected = r#"[{"best_moves": "L,R", "id": 1}, {"best_moves": none, "id": "007"}]"#;
        assert_eq!(value("a.csv", text), expected, "{text:?}");
    }
    assert_eq!(value("a.csv", "tiles\n1;2\n3;4"), r#"[{"tiles": "1;2"}, {"tiles": "3;4"}]"#);
    assert_eq!(value("a.csv", "a\n\"x\r\n\"\"y\"\"\""), r#"[{"a": "x\n\"y\""}]"#);
    assert_eq!(value("a.tsv", "a\tb\n\"x\" y\t1"), r#"[{"a": "\"x\" y", "b": 1}]"#);
}

#[test]
fn what_could_be_misread_is_refused_at_its_place() {
    for (name, text, code, place) in [
        ("a.yaml", "a: 1.5", "data-number", "1.5"),
        ("a.yaml", "a: 9223372036854775808", "data-number", "9223372036854775808"),
        ("a.yaml", "a: 1\n'a': 2", "data-key-twice", "'a'"),
        ("a.yaml", "1\n---\n2", "bad-data", "2"),
        ("a.yaml", "&a [*a]", "bad-data", "*a"),
        ("a.yaml", "a: !shell x", "bad-data", "!shell x"),
        ("a.yaml", "- a:\u{a0}1", "bad-data", "\u{a0}"),
        ("a.yaml", "a:\u{a0}1\nb: 2", "bad-data", "\u{a0}"),
        ("a.yaml", "a:\n\u{a0}\u{a0}b: 2", "bad-data", "\u{a0}"),
        ("a.csv", "Board,,Answer\nid,tiles,length\n", "bad-data", "tiles"),
        ("a.json", "[1e3]", "data-number", "1e3"),
        ("a.json", "{\"a\": 1, \"a\": 2}", "data-key-twice", "\"a\""),
        ("a.json", "[1,\n “x”]", "bad-data", "“"),
        ("a.csv", "a,b\n1,2,3\n", "bad-data", "1,2,3"),
        ("a.csv", "a,b,c\n1,2,3\nThe end\n", "bad-data", "The end"),
        ("a.csv", "a,b\n1,\"x\n2,y\n", "bad-data", "\"x"),
        ("a.csv", "a,A\n1,2\n", "data-key-twice", "A"),
        ("a.csv", "1,2\n3,4\n", "bad-data", "1,2"),
    ] {
        assert_eq!(refusal(name, text), (code, place), "{text:?}");
    }
}

#[test]
fn a_markdown_fence_is_skipped() {
    assert_eq!(value("a.json", "\n```json\n[1]\n```\n"), "[1]");
    assert_eq!(value("a.txt", "```\r\nx\r\n```"), r#"["x"]"#);
    assert_eq!(refusal("a.yaml", "```yaml\na: 1.5\n```"), ("data-number", "1.5"));
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for name in ["a.json", "a.yaml"] {
        assert_eq!(value(name, &nested(MAX_DEPTH)), nested(MAX_DEPTH));
        assert_eq!(refusal(name, &nested(MAX_DEPTH + 1)).0, "too-large");
        assert!(attempt(name, &nested(100_000)).is_err());
    }
}

#[test]
fn aliases_are_followed_up_to_their_limit() {
    let thousand = format!("&a [{}]", ["0"; 999].join(","));
    let copies = |number| format!("[{thousand}{}]", ", *a".repeat(number));
    assert!(attempt("a.yaml", &copies(yaml::MAX_ALIASED / 1000)).is_ok());
    assert_eq!(refusal("a.yaml", &copies(yaml::MAX_ALIASED / 1000 + 1)), ("too-large", "*a"));
}

#[test]
fn columns_are_read_up_to_their_limit() {
    let row = |fields| format!("a{}", ",".repeat(fields - 1));
    assert_eq!(value("a.csv", &row(rows::MAX_COLUMNS)), "[]");
    assert_eq!(refusal("a.csv", &row(rows::MAX_COLUMNS + 1)).0, "too-large");
}

#[test]
fn a_stopped_budget_gives_no_value() {
    let budget = Budget::unlimited(1);
    budget.stop(crate::model::budget::Undecided::Time);
    for name in ["a.yaml", "a.json", "a.csv", "a.txt"] {
        assert_eq!(read(name, SourceId(0), "[1]", &budget).unwrap_err().code.name, "out-of-time");
    }
}

#[test]
fn values_are_counted_up_to_their_limit() {
    let budget = Budget::unlimited(1);
    let mut meter = Meter::new(&budget);
    assert!(meter.count(tree::MAX_VALUES, Span::default()).is_ok());
    assert_eq!(meter.count(1, Span::default()).unwrap_err().code.name, "too-large");
}

#[test]
fn no_text_panics_or_gives_a_place_outside_it() {
    let pieces = [
        "a", "1", "é", "♚", " ", "\n", "\r", "\t", ",", ";", "\"", "'", "[", "]", "{", "}", ": ",
        "- ", "&a ", "*a", "<<", "#", "|", ">", "\\", "%", "---", "? ", "!", "sep=", "```",
        "\u{a0}", "\u{feff}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for name in ["a.yaml", "a.json", "a.csv", "a.tsv", "a.txt"] {
            match attempt(name, &text) {
                Ok(datum) => places(&datum, &text, &mut Vec::new()),
                Err(it) => assert!(text.get(it.span().unwrap().range()).is_some(), "{text:?}"),
            }
        }
    }
}
