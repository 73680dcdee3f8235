//! The server's loop, and the life of its documents.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::Scope;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use super::runs::{self, Run};
use super::{Event, notify, requests, send};
use crate::cli::find::Spec;
use crate::cli::host::SpecHost;
use crate::cli::options::RunOptions;
use crate::cli::runner::Runner;
use crate::cli::{Console, Refusal};
use crate::dispatch;
use crate::editor::{Document, Outline};
use crate::eval::host::Detail;
use crate::outcome::FileOutcome;
use crate::outcome::bug::catch_bugs;

pub struct Server<'scope, 'env> {
    /// Reads imports for the checks made while typing. Each run has a runner of its own.
    reader: Runner,
    scope: &'scope Scope<'scope, 'env>,
    events: Sender<Event>,
    phase: Phase,
    /// What the client can do.
    capabilities: Value,
    open: BTreeMap<String, Open>,
    /// The last number given to a run or to a request of ours.
    last_number: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Open {
    spec: Arc<Spec>,
    text: String,
    version: Value,
    /// `None` until the text is analysed, which waits for a pause in the typing.
    document: Option<Document>,
    run: Option<Run>,
    /// Requests for hints, which wait for the run.
    waiting: Vec<Request>,
}

impl<'scope, 'env> Server<'scope, 'env> {
    pub fn new(
        options: &RunOptions,
        scope: &'scope Scope<'scope, 'env>,
        events: Sender<Event>,
    ) -> Result<Self, Refusal> {
        let reader = Runner::new(options, &[], Detail::Values)?;
        let (capabilities, open, last_number) = Default::default();
        Ok(Self { reader, scope, events, phase: Phase::Starting, capabilities, open, last_number })
    }

    /// Serves until the client leaves, and returns the exit code.
    pub fn serve(mut self, events: &Receiver<Event>, console: &Console) -> u8 {
        loop {
            let event = events.try_recv().or_else(|_| {
                self.analyse();
                events.recv()
            });
            match event.unwrap_or(Event::Closed(None)) {
                Event::Message(Message::Notification(last)) if last.method == "exit" => break,
                Event::Message(Message::Notification(notification))
                    if self.phase == Phase::Serving =>
                {
                    if let Err(Refusal { diagnostic, sources }) = self.notification(&notification) {
                        console.complain(&diagnostic, &sources);
                    }
                }
                Event::Message(Message::Request(request)) => self.request(request),
                Event::Message(_) => {}
                Event::Ran(number, outcome) => self.ran(number, *outcome),
                Event::Closed(error) => {
                    error.inspect(|error| {
                        console.remark(&format!("cannot read the client's message: {error}\n"));
                    });
                    break;
                }
            }
        }
        u8::from(self.phase != Phase::ShutDown)
    }

    fn request(&mut self, request: Request) {
        let refuse = |code: ErrorCode, why: &str| {
            send(Response::new_err(request.id.clone(), code as i32, why.to_owned()));
        };
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                (self.phase, self.capabilities) =
                    (Phase::Serving, request.params["capabilities"].clone());
                send(Response::new_ok(request.id, requests::introduction()));
            }
            (Phase::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first");
            }
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                for mut open in std::mem::take(&mut self.open).into_values() {
                    open.end_run(&self.capabilities);
                }
                send(Response::new_ok(request.id, Value::Null));
            }
            (Phase::Serving, method) => {
                self.analyse();
                match self.open.get_mut(uri(&request.params)) {
                    Some(open) if open.run.is_some() && method == requests::HINTS => {
                        open.waiting.push(request);
                    }
                    open => send(requests::answer(
                        request,
                        open.and_then(|open| open.document.as_ref()),
                    )),
                }
            }
        }
    }

    fn notification(
        &mut self,
        Notification { method, params }: &Notification,
    ) -> Result<(), Refusal> {
        let (uri, document) = (uri(params), &params["textDocument"]);
        match method.as_str() {
            "textDocument/didOpen"
                if let (Some(spec), Some(text)) =
                    (runs::spec_of(uri), document["text"].as_str()) =>
            {
                let (spec, text, version) =
                    (Arc::new(spec), text.to_owned(), document["version"].clone());
                self.close(uri);
                self.open.insert(
                    uri.to_owned(),
                    Open { spec, text, version, document: None, run: None, waiting: Vec::new() },
                );
                self.start_run(uri)?;
            }
            "textDocument/didChange" if let Some(open) = self.open.get_mut(uri) => {
                let newest = params["contentChanges"]
                    .as_array()
                    .and_then(|changes| changes.last()?["text"].as_str());
                newest.unwrap_or_default().clone_into(&mut open.text);
                (open.version, open.document) = (document["version"].clone(), None);
                open.end_run(&self.capabilities);
            }
            "textDocument/didSave" => {
                // Any document that reads other files may read this one.
                let is_affected = |(other, open): &(&String, &Open)| {
                    *other == uri || open.text.contains("import") || open.text.contains("load(")
                };
                let affected: Vec<String> =
                    self.open.iter().filter(is_affected).map(|(uri, _)| uri.clone()).collect();
                affected.iter().try_for_each(|uri| self.start_run(uri))?;
            }
            "textDocument/didClose" => self.close(uri),
            "window/workDoneProgress/cancel" => {
                let runs = self.open.values().filter_map(|open| open.run.as_ref());
                runs.filter(|run| params["token"] == run.number).for_each(Run::cancel);
            }
            "$/cancelRequest"
                if let Ok(id) = serde_json::from_value::<RequestId>(params["id"].clone()) =>
            {
                for request in self
                    .open
                    .values_mut()
                    .flat_map(|open| open.waiting.extract_if(.., |it| it.id == id))
                {
                    send(Response::new_err(
                        request.id,
                        ErrorCode::RequestCanceled as i32,
                        "cancelled".to_owned(),
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, uri: &str) {
        if let Some(mut open) = self.open.remove(uri) {
            open.end_run(&self.capabilities);
            notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": [] }));
        }
    }

    /// Checks each document that has changed, without running it.
    fn analyse(&mut self) {
        for (uri, open) in self.open.iter_mut().filter(|(_, open)| open.document.is_none()) {
            let (name, text) = (&open.spec.name, &open.text);
            let host = SpecHost::new(&self.reader, &open.spec);
            let outline = catch_bugs(|| Outline::of(dispatch::analyse(name, text.clone(), &host)));
            let outline = outline.unwrap_or_else(|bug| Outline::refused(name, text.clone(), bug));
            drop(host);
            open.document = Some(Document { uri: uri.clone(), outline, run: None });
            open.publish();
        }
    }

    fn start_run(&mut self, uri: &str) -> Result<(), Refusal> {
        self.last_number += 1;
        let Some(open) = self.open.get_mut(uri) else { return Ok(()) };
        open.end_run(&self.capabilities);
        // `puz.yaml` and the imports may have changed too.
        open.spec = runs::spec_of(uri).map_or(Arc::clone(&open.spec), Arc::new);
        open.document = None;
        let (number, job) = (self.last_number, (Arc::clone(&open.spec), open.text.clone()));
        open.run =
            Some(Run::start(number, job, &self.reader.options, self.scope, self.events.clone())?);
        if shows_progress(&self.capabilities) {
            let name = open.spec.name.rsplit('/').next().unwrap_or_default();
            let begin =
                json!({ "kind": "begin", "title": format!("Running {name}"), "cancellable": true });
            self.ask("window/workDoneProgress/create", json!({ "token": number }));
            notify("$/progress", json!({ "token": number, "value": begin }));
        }
        Ok(())
    }

    fn ran(&mut self, number: u64, outcome: FileOutcome) {
        self.analyse();
        let is_awaited =
            |open: &&mut Open| open.run.as_ref().is_some_and(|run| run.number == number);
        let Some(open) = self.open.values_mut().find(is_awaited) else { return };
        if let Some(document) = &mut open.document {
            document.run = Some(outcome);
        }
        open.publish();
        open.end_run(&self.capabilities);
        if self.capabilities["workspace"]["inlayHint"]["refreshSupport"] == true {
            self.ask("workspace/inlayHint/refresh", Value::Null);
        }
    }

    /// Sends a request whose answer is of no interest.
    fn ask(&mut self, method: &str, params: Value) {
        self.last_number += 1;
        send(Request::new(self.last_number.to_string().into(), method.to_owned(), params));
    }
}

impl Open {
    fn publish(&self) {
        if let Some(document) = &self.document {
            let params = json!({ "uri": document.uri, "version": self.version, "diagnostics": document.diagnostics() });
            notify("textDocument/publishDiagnostics", params);
        }
    }

    /// Stops the run if it is still going, and answers those who wait for it.
    fn end_run(&mut self, capabilities: &Value) {
        if let Some(run) = self.run.take().filter(|_| shows_progress(capabilities)) {
            notify("$/progress", json!({ "token": run.number, "value": { "kind": "end" } }));
        }
        for request in self.waiting.drain(..) {
            send(requests::answer(request, self.document.as_ref()));
        }
    }
}

fn shows_progress(capabilities: &Value) -> bool {
    capabilities["window"]["workDoneProgress"] == true
}

fn uri(params: &Value) -> &str {
    params["textDocument"]["uri"].as_str().unwrap_or_default()
}
