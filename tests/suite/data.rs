//! `load`: files as people save them, and those that could be read in two ways.

use crate::common::{Folder, Said};

/// Checks a claim about `rows`, which is what `load` makes of a file.
fn load(name: &str, text: &str, options: &str, claim: &str) -> Said {
    let spec = format!("let rows = load(\"{name}\"{options})\nexpect {claim}");
    let folder = Folder::with([(name, text), ("a.puz", &spec)]);
    folder.puz(&["check", "a.puz"])
}

#[test]
fn an_ordinary_export_needs_no_option() {
    for text in [
        "Name,Way\nAnn,left\nBob,up\n",
        "\"Name\", \"Way\"\r\n \"Ann\" , \"left\"\r\nBob, \"up\",\r\n",
        "Name|Way\nAnn|left\nBob|up\n",
        "Week 3\nName;Way\nAnn;left\nBob;up\n",
        "Results;\r\nName;Way\r\n;\r\nAnn;left\r\nBob;up\r\n;\r\n",
        "Class 7\nAutumn term\n\nName\tWay\nAnn\tleft\nBob\tup\n",
        "Source: a form\nSaved: 3 May\nName,Way\nAnn,left\nBob,up\n",
        "Week 3, again;\nName;Way\nAnn;left\nBob;up\n",
    ] {
        let claim = r#"rows == [{name: "Ann", way: "left"}, {name: "Bob", way: "up"}]"#;
        load("a.csv", text, "", claim).exits(0);
    }
    load("a.csv", "moves\nLLU\nL; U\nUUL\nULL", "", "len(rows) == 4").exits(0);
    load("a.csv", "name,1,2\n7,3,4\n", "", "len(rows) == 1").exits(0);
}

#[test]
fn a_row_with_a_usual_column_name_is_the_header() {
    for (text, rows) in [
        ("Name,Q1,Q2,Q3\nAnn,A,B,C\nBob,B,B,D", 2),
        ("Name,Q1\nAnn,Ra6\nBob,Rb1", 2),
        ("Who,Q1\nAnn,Ra6\nBob,Rb1", 2),
        ("Name,Q1,Q2\nAnn,LLU,RD\nBob,LU,R", 2),
        ("Board,Moves\nBoard 1,left\nBoard 2,up", 2),
        ("Level,Moves\nLevel 1,left\nLevel 2,up", 2),
        ("Room,Moves\nRoom 1,left\nRoom 2,up", 2),
        ("Stage,Way\nStage 1,left\nStage 2,up", 2),
        ("Name,Question 1\nAnn,pass\nBob,12\nCy,13", 3),
        ("Student ID,Puzzle 1\nAnn,dunno\nBob,LLU\nCy,RRD", 3),
        ("Name,Puzzle 1\nAnn,dunno\nBob,LLU\nCy,RRD", 3),
        ("Results\nName,Day\nAnn,Monday\nBob,Tuesday", 2),
        ("Klassenarbeit\nName;Antwort\nAnn;links\nBob;rechts", 2),
        ("Élève;A;B\nAnn;A;B\nBob;B;A", 2),
    ] {
        load("a.csv", text, "", &format!("len(rows) == {rows}")).exits(0);
    }
}

#[test]
fn two_readings_are_refused_with_the_option_for_each() {
    let no_header = [("{header: true}", 2), ("{header: false}", 3)];
    for (text, readings) in [
        ("Ann,LLU\nBob,LUL\nCy,UUL", no_header),
        ("Ann,3\nBob,4\nCy,5", no_header),
        ("Ann,left up\nBob,up up\nCy,left", no_header),
        ("ann,left\nbob,up\ncy,down", no_header),
        ("Ann,Qh5+\nBob,Nf3\nCy,e4", no_header),
        ("LLU\nRRD\nDDR", no_header),
        ("Week 3, again\nid,n\n1,2", [(r#"{delimiter: ",", header: 2}"#, 1), ("{header: 1}", 2)]),
        ("Title\n\nmoves\nLLU\nUL", [(r#"{delimiter: ",", header: 3}"#, 2), ("{header: 1}", 3)]),
        ("p1,easy\np2,hard\np3,fair", no_header),
        ("k7/8/8/8/8/8/8/K7 w\n8/k7/8/8/8/8/8/K7 w\n8/8/k7/8/8/8/8/K7 b", no_header),
        ("1 2 3 0\n1 2 0 3\n0 2 1 3", no_header),
        (
            "moves\nLLU\nLUL\nL; U\nU; L",
            [(r#"{delimiter: ";", header: 4}"#, 1), (r#"{delimiter: ","}"#, 4)],
        ),
        (
            "best moves\nleft;up\nup;left",
            [(r#"{delimiter: ";", header: 2}"#, 1), (r#"{delimiter: ","}"#, 2)],
        ),
        ("Ann,\nBob,LUL\nCy,UUL", [(r#"{delimiter: ",", header: 2}"#, 1), ("{header: false}", 3)]),
        ("Board 1,left\nBoard 2,up\nBoard 3,up", no_header),
        ("Ann,student\nBob,teacher\nCy,student", no_header),
        ("Class,7b\nName,Way\nAnn,up", [(r#"{delimiter: ",", header: 2}"#, 1), ("{header: 1}", 2)]),
        (
            "Full name\nSmith, Ann\nJones, Bob\nLee, Cy",
            [(r#"{delimiter: ",", header: 2}"#, 2), (r#"{delimiter: ";"}"#, 3)],
        ),
        (
            "Favourite colours\nred;blue\ngreen;yellow\npink;grey",
            [(r#"{delimiter: ";", header: 2}"#, 2), (r#"{delimiter: ","}"#, 3)],
        ),
        (
            "Ann Lee,\nBob Ray,red\nCy Fox,blue\nDi Poe,green",
            [(r#"{delimiter: ",", header: 2}"#, 2), ("{header: false}", 4)],
        ),
        ("id;sum,all\nx;y,z", [(r#"{delimiter: ","}"#, 1), (r#"{delimiter: ";"}"#, 1)]),
    ] {
        let refusal = load("a.csv", text, "", "true").exits(2).text();
        let words = refusal.split_whitespace().collect::<Vec<_>>().join(" ");
        for (options, rows) in readings {
            assert!(words.contains(options), "{words}");
            load("a.csv", text, &format!(", {options}"), &format!("len(rows) == {rows}")).exits(0);
        }
    }
}

#[test]
fn a_table_with_no_header_is_a_list_of_rows() {
    let claim = "rows == [[1, none], [none, none], [3, none]]";
    load("a.csv", "1,\n,\n\n3", ", {header: false}", claim).exits(0);
    load("a.txt", "a:b\n1:2", r#", {delimiter: ":"}"#, "rows == [{a: 1, b: 2}]").exits(0);
}

#[test]
fn one_file_can_be_loaded_in_two_ways() {
    load("a.csv", "a\n1", ", {header: false}", r#"len(rows) == len(load("a.csv")) + 1"#).exits(0);
}

#[test]
fn a_wrong_option_is_an_error() {
    for (options, words) in [
        (r#"{delimeter: ","}"#, "did you mean `delimiter`"),
        (r#"{delimiter: "tab"}"#, "one ASCII character"),
        (r#"{header: "no"}"#, "`true`, `false`"),
        ("{header: 9}", "line 9"),
        (r#"";""#, "expected options"),
    ] {
        load("a.csv", "a\n1", &format!(", {options}"), "true").exits(2).says(words);
    }
    load("a.json", "1", ", {header: true}", "true").exits(2).says("for tables");
}

#[test]
fn a_quote_never_swallows_rows() {
    for text in [
        "a,b\n1,\"x\n2,y",
        "a,b\n1,\"x\n2,\"y\"\n",
        "a,b\n1, \"x\n2,y",
        "\"a,b\n1,2",
        "a,b\n1,\"\n2,\"\n",
    ] {
        load("a.csv", text, "", "true").exits(2).says("opens a quote");
    }
    load("a.tsv", "a\tb\n1\t\"x\n2\ty\"\n", "", "len(rows) == 2").exits(0);
    load("a.tsv", "a\tb\n\"x\t\n2\ty\n\"z\t3", "", "[it.b for it in rows] == [none, \"y\", 3]")
        .exits(0);
}

#[test]
fn a_number_is_read_as_one_or_cannot_be_compared_with_one() {
    let table = |field: &str| format!("id;n\na;{field}\n");
    for field in ["57", "57.0", "57.00", "57,0", "+57", "5.7E+01", "5.70e+01", "５７", "\" 57\""]
    {
        load("a.csv", &table(field), "", "rows[1].n == 57").exits(0).never_says("warning");
    }
    load("a.csv", &table("−3.0"), "", "rows[1].n == -3").exits(0);
    load("a.csv", &table("1\u{a0}200"), "", "rows[1].n == 1200").exits(0);
    for (field, number) in [
        ("1,200", 1200),
        ("1.200", 1200),
        ("1.000", 1),
        ("1 200", 1200),
        ("007", 7),
        ("1.2E+05", 120_000),
        ("(3)", -3),
    ] {
        load("a.csv", &table(field), "", &format!("rows[1].n == \"{field}\"")).exits(0);
        load("a.csv", &table(field), "", &format!("rows[1].n != {number}")).exits(2);
    }
    load("a.csv", "id;at\na;3,0\nb;1,2", "", r#"rows[1].at == "3,0""#).exits(0);
    load("a.csv", "id,at\na,\"3,0\"\nb,\"1,0\"", "", r#"rows[1].at == "3,0""#).exits(0);
    load("a.json", "[3.0]", "", "rows == [3]").exits(0);
    load("a.yaml", "[3.0]", "", "rows == [3]").exits(0);
}

#[test]
fn true_and_false_in_a_table_are_strings() {
    let claim = r#"rows == [{ok: "TRUE", word: "true"}, {ok: "FALSE", word: "?"}]"#;
    load("a.csv", "ok,word\nTRUE,true\nFALSE,?", "", claim).exits(0);
}

#[test]
fn a_yaml_tag_must_be_true() {
    let tagged = "[!!int '3', !!str 3, !!bool 'true', !!null '', !!seq [], !!map {}]";
    load("a.yaml", tagged, "", r#"rows == [3, "3", true, none, [], {:}]"#).exits(0);
    for text in
        ["!!int abc", "!!int true", "!!bool yes", "!!null 0", "!!seq 1", "!!map []", "!!str [1]"]
    {
        load("a.yaml", text, "", "true").exits(2).says("as its tag");
    }
}

#[test]
fn the_yaml_report_keeps_strings_as_strings() {
    let long = "7".repeat(1100);
    let spec = format!(
        r#"ask {{"no": ["012", "1e3", "off", "a\nb", "x", [], {{:}}], "{long}": {{y: 1}}}}"#
    );
    let folder = Folder::with([("a.puz", &*spec)]);
    let yaml = folder.puz(&["run", "--format", "yaml"]);
    yaml.exits(0).says(r#""no":"#).says(r#"- "012""#).says(r#"- "1e3""#).says(r#"- "off""#);
    let read: serde_json::Value = serde_yaml::from_str(&yaml.stdout).unwrap();
    assert_eq!(read, folder.puz(&["run", "--format", "json"]).json());
}

#[test]
fn a_row_of_units_or_totals_is_data_only_if_the_spec_says_so() {
    for (text, what) in [
        ("name,length\n,moves\nAnn,3\nBob,4\n", "units"),
        ("name,length\n(text),(moves)\nAnn,3\nBob,4\n", "units"),
        ("name,length\nAnn,3\nBob,4\nTotal:,7\n", "totals"),
    ] {
        load("a.csv", text, "", "len(rows) == 3").exits(2).says(what).says("{header: true}");
        load("a.csv", text, ", {header: true}", "len(rows) == 3").exits(0);
    }
    for text in ["name,length\nCy,n/a\nAnn,3\nBob,4\n", "op,result\nmin,3\nmax,4\nsum,9\n"] {
        load("a.csv", text, "", "len(rows) == 3").exits(0);
    }
}
