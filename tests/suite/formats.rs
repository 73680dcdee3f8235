//! JSON, YAML, GitHub annotations and `JUnit`.

use serde_json::{Value, json};

use crate::common::{Folder, Said, repository};

/// Every status and severity, and names that each format has to escape.
fn varied() -> Folder {
    let folder = Folder::with([
        ("a.puz", "ask \"no\": {1, 2}\nfor n in 1..2 { expect n == 1 }\nask 1 // 0"),
        ("b, c.puz", "expect ("),
        ("d.puz", "csp { var a in 1..2; expect solution == {a: 1}; expect unique }"),
        (
            "names.yaml",
            r#"["<a & \"b\">\e[31m\u009b\x07", "x\n::error::100%", "::stop::", "a ##[error]b"]"#,
        ),
        (
            "e.puz",
            "for n in load(\"names.yaml\") { board \"{n}\" { ask n; expect \"{n}\": n == \"\" } }",
        ),
    ]);
    folder.write("f.puz", "ask len(list(1..9000000))");
    folder
}

fn report(folder: &Folder, format: &str) -> String {
    folder.puz(&["run", "--memory=100M", "--format", format]).exits(2).stdout.clone()
}

/// Checks a value against the parts of JSON Schema that ours uses, and allows no field beyond it.
fn assert_fits(value: &Value, schema: &Value, root: &Value) {
    let has_type = |name: &Value| match name.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "integer" => value.is_u64(),
        "number" => value.is_number(),
        _ => value.is_null(),
    };
    for (keyword, rule) in schema.as_object().unwrap() {
        let list = rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
        let fits = match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" => true,
            "type" => list.iter().any(has_type),
            "enum" | "const" => list.contains(value),
            "minimum" => value.is_null() || value.as_f64() >= rule.as_f64(),
            "minItems" | "maxItems" => *rule == value.as_array().unwrap().len(),
            "required" => list.iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
            "$ref" => {
                assert_fits(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root);
                true
            }
            "items" => {
                value.as_array().unwrap().iter().for_each(|item| assert_fits(item, rule, root));
                true
            }
            "properties" => value.as_object().unwrap().iter().all(|(key, field)| {
                rule.get(key).inspect(|rule| assert_fits(field, rule, root)).is_some()
            }),
            other => panic!("the schema uses `{other}`, which this test does not know"),
        };
        assert!(fits, "{value} breaks {keyword}: {rule}");
    }
}

#[test]
fn json_fits_its_schema() {
    let schema = std::fs::read(repository("docs/report.schema.json")).unwrap();
    let schema: Value = serde_json::from_slice(&schema).unwrap();
    for (folder, flag) in [(varied(), "--stats"), (Folder::new(), "-Dn=1")] {
        let report = folder.puz(&["check", "--format=json", "--memory=100M", flag]).json();
        assert_fits(&report, &schema, &schema);
    }
}

#[test]
fn json_holds_values_statuses_and_places() {
    let report: Value = serde_json::from_str(&report(&varied(), "json")).unwrap();
    let results = report["files"][0]["puzzles"][0]["results"].as_array().unwrap();
    let statuses: Vec<&Value> = results.iter().map(|result| &result["status"]).collect();
    assert_eq!(statuses, ["answered", "passed", "failed", "error"]);
    assert_eq!((&results[0]["value"], &results[0]["printed"]), (&json!([1, 2]), &json!("{1, 2}")));
    assert_eq!(report["files"][0]["diagnostics"][0]["line"], 2);
    assert_eq!(report["files"][3]["puzzles"][1]["name"], "x\n::error::100%");
    assert_eq!(report["files"][4]["puzzles"][0]["results"][0]["status"], "undecided");
    assert_eq!(report["summary"]["exit_code"], 2);
}

#[test]
fn yaml_is_the_same_document() {
    for folder in [varied(), Folder::new()] {
        let json: Value = serde_json::from_str(&report(&folder, "json")).unwrap();
        assert_eq!(serde_yaml::from_str::<Value>(&report(&folder, "yaml")).unwrap(), json);
    }
}

#[test]
fn no_format_lets_a_spec_steer_the_terminal_or_the_log() {
    let folder = varied();
    for format in ["human", "json", "yaml", "github", "junit"] {
        for line in report(&folder, format).split('\n') {
            let is_ours = format == "github" && line.contains(" file=");
            assert!(is_ours || !line.trim_start().starts_with("::"), "{format}: {line}");
            assert!(
                !line.contains(char::is_control) && !line.contains("##["),
                "{format}: {line:?}"
            );
        }
    }
}

#[test]
fn github_annotations_are_placed_and_escaped() {
    let report = report(&varied(), "github");
    for part in [
        "::error file=a.puz,line=2,endLine=2,col=",
        "file=b%2C c.puz,",
        "::warning file=d.puz",
        "100%25",
        "%0A",
    ] {
        assert!(report.contains(part), "{part} is not in:\n{report}");
    }
}

#[test]
fn junit_is_read_by_an_xml_parser() {
    let folder = varied();
    folder.puz(&["check", "--memory=100M", "--junit=out/puz.xml"]).exits(2).says("expect-failed");
    let xml = folder.read("out/puz.xml");
    assert_eq!(xml, report(&folder, "junit"));

    let document = roxmltree::Document::parse(&xml).unwrap();
    let suites: Vec<_> = document.descendants().filter(|it| it.has_tag_name("testsuite")).collect();
    for suite in &suites {
        for (tag, attribute) in
            [("testcase", "tests"), ("failure", "failures"), ("error", "errors")]
        {
            let count = suite.descendants().filter(|it| it.has_tag_name(tag)).count();
            assert_eq!(suite.attribute(attribute).unwrap(), count.to_string());
        }
    }
    let name = suites[3].first_element_child().unwrap().attribute("name");
    assert_eq!(name, Some("<a & \"b\">␛[31m\u{fffd}␇: ask n"));
    assert_eq!(suites[4].attribute("errors"), Some("1"), "undecided is no pass");
}

#[test]
fn a_report_too_large_for_memory_is_whole_and_in_order() {
    let folder = Folder::with([
        ("a.puz", "for n in 1..5 { ask (n, load(\"long.txt\")) }"),
        ("b.puz", "ask 1"),
    ]);
    folder.write("long.txt", "x".repeat(1 << 20));
    let report = folder.puz(&["run", "--format=json"]).exits(0).json();
    let results = report["files"][0]["puzzles"][0]["results"].as_array().unwrap();
    assert_eq!(results.iter().map(|it| &it["value"][0]).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    assert_eq!(report["files"][1]["path"], "b.puz");
}

#[test]
fn a_question_that_follows_a_fault_is_no_pass_in_junit() {
    let folder = Folder::with([("a.puz", "let n = 1 // 0\nexpect n == 1")]);
    let xml = report(&folder, "junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = document.descendants().filter(|it| it.has_tag_name("testcase")).collect();
    assert!(!cases.is_empty() && cases.iter().all(roxmltree::Node::has_children), "{xml}");
}

#[test]
fn annotations_name_the_users_files_from_the_root_of_the_repository() {
    let spec = "import \"std/sudoku\"\ncsp {\n  var x[1..4, 1..3] in 1..4\n  use sudoku(x)\n}";
    let folder = Folder::with([("checkout/.git/HEAD", ""), ("checkout/in/a.puz", spec)]);
    for workspace in ["", "checkout", "elsewhere"] {
        let mut command = folder.command(&["check", "--format=github"]);
        command
            .current_dir(folder.path("checkout/in"))
            .env("GITHUB_WORKSPACE", folder.path(workspace));
        Said::by(&mut command).exits(2).says("::error file=in/a.puz,line=4,");
    }
}

#[test]
fn more_annotations_than_github_shows_get_a_summary() {
    let folder = Folder::with([("summary.md", "earlier\n")]);
    let check = |failures| {
        folder.write("a.puz", "expect false\n".repeat(failures));
        let mut command = folder.command(&["check", "--format=github"]);
        Said::by(command.env("GITHUB_STEP_SUMMARY", folder.path("summary.md")))
    };
    check(10).exits(1).never_says("::notice");
    check(12).exits(1).says("::notice title=puz::12 errors");
    let summary = folder.read("summary.md");
    assert!(summary.starts_with("earlier\n") && summary.contains("    a.puz:12: "), "{summary}");
}

#[test]
fn junit_has_a_case_for_an_empty_shard_and_each_of_many_results() {
    let folder = Folder::with([("a.puz", "for n in 1..2001 { expect n > 0 }")]);
    let mut counts = ["--shard=1/2", "--shard=2/2"].map(|shard| {
        let xml = folder.puz(&["check", "--format=junit", shard]).exits(0).stdout.clone();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let count = |tag| document.descendants().filter(|it| it.has_tag_name(tag)).count();
        ["testsuite", "testcase", "skipped"].map(count)
    });
    counts.sort_unstable();
    assert_eq!(counts, [[1, 1, 1], [1, 2001, 0]]);
}
