//! `puz lsp`, driven as an editor drives it, and the files under `editors/`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::common::{Folder, repository};

const ENDLESS: &str = "ask any(a < 0 for a in 1..999999, b in 1..999999 if a + b < 0)";

struct Editor {
    folder: Folder,
    server: Child,
    from_server: BufReader<ChildStdout>,
    uri: String,
    /// The notifications since the last change.
    heard: Vec<Notification>,
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

impl Editor {
    fn open(folder: Folder, options: &[&str], text: &str) -> Self {
        let markdown = json!(["markdown", "plaintext"]);
        let capabilities = json!({
            "window": { "workDoneProgress": true },
            "textDocument": {
                "hover": { "contentFormat": markdown },
                "publishDiagnostics": { "relatedInformation": true },
            },
        });
        Self::offering(&capabilities, folder, options, text)
    }

    fn offering(capabilities: &Value, folder: Folder, options: &[&str], text: &str) -> Self {
        let mut command = folder.command(&[&["lsp"], options].concat());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let from_server = BufReader::new(server.stdout.take().unwrap());
        let path = folder.path("my%20spec.puz").to_string_lossy().replace('\\', "/");
        let uri = format!("file:///{}", path.trim_start_matches('/'));
        let mut editor = Self { folder, server, from_server, uri, heard: Vec::new() };
        let introduction = editor.ask("initialize", json!({ "capabilities": capabilities }));
        assert_eq!(introduction["capabilities"]["inlayHintProvider"], true);
        editor.tell("initialized", json!({}));
        editor.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "text": text, "version": 1 } }),
        );
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, mut params: Value) {
        params["textDocument"]["uri"] = self.uri.clone().into();
        self.send(Notification::new(method.to_owned(), params));
    }

    fn request(&mut self, method: &str, mut params: Value) -> Response {
        params["textDocument"]["uri"] = self.uri.clone().into();
        self.send(Request::new(0.into(), method.to_owned(), params));
        loop {
            match Message::read(&mut self.from_server).unwrap().unwrap() {
                Message::Response(response) => return response,
                Message::Notification(notification) => self.heard.push(notification),
                Message::Request(request) => self.send(Response::new_ok(request.id, Value::Null)),
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params).response_result.unwrap()
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        self.ask(
            &format!("textDocument/{method}"),
            json!({ "position": { "line": line, "character": character } }),
        )
    }

    fn change(&mut self, text: &str) {
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "version": 2 }, "contentChanges": [{ "text": text }] }),
        );
    }

    /// The server answers once any run has ended.
    fn hints(&mut self) -> Value {
        let whole = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } });
        self.ask("textDocument/inlayHint", json!({ "range": whole }))
    }

    fn diagnostics(&mut self) -> Value {
        self.hints();
        let last = self.heard.iter().rfind(|it| it.method == "textDocument/publishDiagnostics");
        last.unwrap().params["diagnostics"].clone()
    }

    fn offers(&mut self, line: u32, character: u32) -> Vec<String> {
        let items = self.at("completion", line, character);
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Sends raw bytes, and returns the code of the error that comes back.
    fn refused(&mut self, bytes: &[u8]) -> Value {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
        let header: Vec<String> =
            self.from_server.by_ref().lines().take(2).map(Result::unwrap).collect();
        let mut body = vec![0; header[0]["Content-Length: ".len()..].parse().unwrap()];
        self.from_server.read_exact(&mut body).unwrap();
        serde_json::from_slice::<Value>(&body).unwrap()["error"]["code"].clone()
    }

    fn quit(mut self) {
        assert_eq!(self.ask("shutdown", json!({})), Value::Null);
        self.tell("exit", json!({}));
        assert_eq!(self.server.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn mistakes_show_while_typing_and_failures_on_save() {
    let mut editor = Editor::open(Folder::new(), &[], "ask 1");
    assert_eq!(editor.diagnostics(), json!([]));
    editor.change("ask 1\r\nask \"♞😀\": lenn([])");
    let found = editor.diagnostics();
    assert_eq!(
        (&found[0]["code"], &found[0]["range"]),
        (&json!("unknown-name"), &range(1, 11, 15))
    );
    assert!(found[0]["message"].as_str().unwrap().contains("`len`"));

    editor.change("expect 1 + 1 == 3\nfor n in 1..2 { ask \"😀\": n * 10 }");
    assert_eq!(editor.diagnostics(), json!([]));
    editor.tell("textDocument/didSave", json!({}));
    assert_eq!(editor.diagnostics()[0]["code"], "expect-failed");
    let hints = editor.hints();
    assert_eq!(
        (&hints[0]["label"], &hints[0]["position"]),
        (&json!("= 10 · 20"), &range(1, 0, 32)["end"])
    );
    editor.quit();
}

#[test]
fn spaces_and_games_have_their_own_words() {
    let text = "space {\n  var n in 1..3\n  start 1\n  goal 3\n  move 1 { set n = n + 1 }\n  ask distance\n}
game {\n  tree [1, 2]\n  ask value\n}";
    let mut editor = Editor::open(Folder::new(), &[], text);
    assert_eq!(editor.diagnostics(), json!([]));
    assert_eq!(editor.hints()[0]["label"], "= 2");
    assert!(editor.at("hover", 4, 12).to_string().contains("set variable = value"));
    assert!(editor.at("hover", 5, 8).to_string().contains("least total cost"));
    let has = |offers: &[String], word: &str| offers.iter().any(|it| it == word);
    let (in_space, in_game) = (editor.offers(5, 6), editor.offers(9, 6));
    assert!(has(&in_space, "admissible") && !has(&in_space, "alphabeta"));
    assert!(has(&in_game, "alphabeta") && !has(&in_game, "admissible"));
    editor.quit();
}

#[test]
fn a_long_run_is_timed_out_cancelled_or_dropped() {
    let mut editor = Editor::open(Folder::new(), &["--timeout", "0.05"], ENDLESS);
    assert_eq!(editor.diagnostics()[0]["code"], "out-of-time");
    editor.quit();

    let mut editor = Editor::open(Folder::new(), &["--timeout", "0"], ENDLESS);
    assert!(editor.at("hover", 0, 5).to_string().contains("any("));
    // By the next answer, the server has heard that its token is accepted.
    editor.at("hover", 0, 5);
    let token =
        editor.heard.iter().find(|it| it.method == "$/progress").unwrap().params["token"].clone();
    editor.tell("window/workDoneProgress/cancel", json!({ "token": token }));
    assert_eq!(editor.diagnostics()[0]["code"], "interrupted");
    editor.tell("textDocument/didSave", json!({}));
    editor.change("ask 1");
    assert_eq!(editor.hints(), json!([]));
    editor.change(ENDLESS);
    editor.tell("textDocument/didSave", json!({}));
    editor.quit();
}

#[test]
fn names_lead_to_their_declarations_in_imports_too() {
    let folder = Folder::with([("my rules.puz", "# Doubles.\ndef twice(x) = 2 * x\n")]);
    let mut editor =
        Editor::open(folder, &[], "import \"my rules.puz\"\nask \"😀\": [twice(n) for n in 1..2]");
    let declared = editor.at("definition", 1, 12);
    assert!(declared["uri"].as_str().unwrap().ends_with("/my%20rules.puz"), "{declared}");
    assert_eq!(declared["range"], range(1, 4, 9));
    assert_eq!(editor.at("definition", 0, 10)["uri"], declared["uri"]);
    assert_eq!(editor.at("definition", 1, 17)["range"], range(1, 24, 25));
    let hover = editor.at("hover", 1, 12);
    assert_eq!(hover["contents"]["value"], "```puz\n# Doubles.\ndef twice(x) = 2 * x\n```");
    assert_eq!(hover["range"], range(1, 11, 16));
    assert_eq!(editor.at("hover", 7, 7), Value::Null);

    editor.folder.write("my rules.puz", "def twice(x) = 2 * y");
    editor.tell("textDocument/didSave", json!({}));
    let found = editor.diagnostics();
    assert_eq!(found[0]["range"]["start"]["line"], 0);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["range"], range(0, 19, 20));
    editor.quit();
}

#[test]
fn completion_knows_the_scope_and_the_kind() {
    let text = "def f(gone) = 1\ncsp {\n  var here in 1..2 # n\n  ask solution.\n  re\n  ask \"a {h}\"\n  let later = 1\n}";
    let mut editor = Editor::open(Folder::new(), &[], text);
    let mut check = |line, character, wanted: &[&str], unwanted: &[&str]| {
        let offers = editor.offers(line, character);
        assert!(wanted.iter().all(|word| offers.iter().any(|it| it == word)), "{offers:?}");
        assert!(unwanted.iter().all(|word| offers.iter().all(|it| it != word)), "{offers:?}");
    };
    check(4, 4, &["require", "expect", "here", "f"], &["place", "gone", "later"]);
    check(3, 7, &["unique", "all_different"], &["distance", "require"]);
    check(3, 15, &["here"], &["len"]);
    check(5, 11, &["here"], &[]);
    check(5, 8, &[], &["here"]);
    check(2, 22, &[], &["none"]);
    assert!(editor.at("hover", 3, 8).to_string().contains("solution"));
    editor.quit();
}

#[test]
fn a_draw_is_completed_with_styles_and_shapes() {
    let text = "csp {\n  var here in bool\n  draw small circle((1, here))\n}";
    let mut editor = Editor::open(Folder::new(), &[], text);
    let offers = editor.offers(2, 15);
    assert!(
        ["circle", "white"].iter().all(|word| offers.iter().any(|it| it == word)),
        "{offers:?}"
    );
    assert!(!offers.iter().any(|it| it == "here"));
    assert!(editor.offers(2, 26).iter().any(|it| it == "here"));
    assert!(editor.at("hover", 2, 15).to_string().contains("A circle at each place"));
    editor.quit();
}

#[test]
fn formatting_replaces_the_text_unless_it_does_not_parse() {
    let mut editor = Editor::open(Folder::new(), &[], "ask \"😀\"≠1");
    let edits = editor.ask("textDocument/formatting", json!({}));
    assert_eq!(edits, json!([{ "range": range(0, 0, 10), "newText": "ask \"😀\" != 1\n" }]));
    editor.change("ask  (");
    assert_eq!(editor.ask("textDocument/formatting", json!({})), json!([]));
    assert_eq!(
        editor.request("textDocument/rename", json!({})).response_result.unwrap_err().code,
        -32601
    );
    assert_eq!(
        editor.request("textDocument/hover", json!({})).response_result.unwrap_err().code,
        -32602
    );
    editor.quit();
}

#[test]
fn the_server_survives_malformed_messages() {
    let mut editor = Editor::offering(&json!({}), Folder::new(), &[], "ask len([ ])");
    editor.hints();
    let framed =
        |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    for (body, code) in [
        (&b"{oops"[..], -32700),
        (b"\"\xff\"", -32700),
        (b"[]", -32600),
        (br#"{"id": 1.5, "method": "m"}"#, -32600),
    ] {
        assert_eq!(editor.refused(&framed(body)), code);
    }
    editor.tell("textDocument/didChange", json!({ "contentChanges": [] }));
    editor.send(Notification::new("textDocument/didOpen".into(), 7));
    assert_eq!(editor.ask("textDocument/formatting", json!({}))[0]["newText"], "ask len([])\n");
    assert_eq!(editor.request("initialize", json!({})).response_result.unwrap_err().code, -32600);

    // An edit may have been lost here, and formatting must not undo it.
    assert_eq!(editor.refused(b"Content-Length: many\r\n\r\n{}"), -32700);
    assert_eq!(editor.ask("textDocument/formatting", json!({})), json!([]));
    editor.change("ask  1");
    editor.tell(
        "textDocument/didChange",
        json!({ "contentChanges": [{ "range": range(0, 5, 6), "text": "2" }] }),
    );
    assert_eq!(editor.ask("textDocument/formatting", json!({}))[0]["newText"], "ask 2\n");
    editor.quit();
}

#[test]
fn a_wrong_puz_yaml_is_shown_until_it_is_mended() {
    let folder = Folder::with([("puz.yaml", "params: {n: 2}\ntimeout: soon")]);
    let mut editor = Editor::open(folder, &[], "param n = 1\nask n");
    let found = editor.diagnostics();
    assert_eq!(found[0]["code"], "bad-settings");
    assert!(found[0]["message"].as_str().unwrap().contains("puz.yaml:2"), "{found}");
    assert_eq!(editor.hints(), json!([]));
    editor.folder.write("puz.yaml", "params: {n: 2}");
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.diagnostics(), json!([]));
    assert_eq!(editor.hints()[0]["label"], "= 2");
    editor.quit();
}

#[test]
fn a_client_gets_only_what_it_offers_to_show() {
    let mut editor = Editor::offering(&json!({}), Folder::new(), &[], "ask len([])");
    for answer in [editor.hints(), editor.at("hover", 0, 5), editor.at("completion", 0, 5)] {
        let answer = answer.to_string();
        assert!(
            answer.contains("plaintext") && !answer.contains("markdown") && !answer.contains("```")
        );
    }
    assert!(editor.heard.iter().all(|it| it.method != "$/progress"));
    editor.quit();
}

/// On Unix `//tmp/x` is `/tmp/x`, so the first folder of a path can stand for a server.
#[cfg(unix)]
#[test]
fn an_address_may_name_a_server_or_be_unescaped() {
    let mut editor = Editor::open(Folder::with([("é [1]/b.puz", "let n = 7")]), &[], "");
    for scheme in ["file:/", "file://", "file://localhost"] {
        editor.uri = format!("{scheme}{}", editor.folder.path("é [1]/a.puz").display());
        editor.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "text": "import \"b.puz\"\nask n" } }),
        );
        assert_eq!(editor.hints()[0]["label"], "= 7");
        let declared = editor.at("definition", 1, 4);
        assert!(declared["uri"].as_str().unwrap().ends_with("/%C3%A9%20%5B1%5D/b.puz"));
    }
    editor.quit();
}

#[test]
fn the_server_ends_when_its_client_goes() {
    Folder::new().puz_reading(&["lsp"], "").exits(1);
    Folder::new().puz_reading(&["lsp"], "nonsense\r\n\r\n").exits(1).says("cannot read");
}

#[test]
fn the_textmate_grammar_has_every_keyword() {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let textmate: Value =
        serde_json::from_str(&read("editors/vscode/puz.tmLanguage.json")).unwrap();
    let patterns = textmate["repository"]["words"].to_string();
    let known: Vec<&str> = patterns.split(['(', '|', ')']).collect();
    let grammar = read("grammar/puz.pest").replace("\\\"", "");
    let literals = grammar
        .lines()
        .filter(|line| !line.starts_with("//"))
        .flat_map(|line| line.split('"').skip(1).step_by(2));
    let keywords: Vec<&str> = literals
        .filter(|it| it.len() > 1 && it.bytes().all(|byte| byte.is_ascii_lowercase()))
        .collect();
    assert!(keywords.contains(&"implies"));
    for keyword in keywords {
        assert!(known.contains(&keyword), "{keyword}");
    }
}
