//! The server's loop, and the life of its documents.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument,
    DidOpenTextDocument, DidSaveTextDocument, Exit, Initialized, Notification as _,
    PublishDiagnostics, ShowMessage, WorkDoneProgressCancel,
};
use lsp_types::request::{
    Initialize, InlayHintRefreshRequest, InlayHintRequest, RegisterCapability, Request as _,
    Shutdown, WorkDoneProgressCreate,
};
use lsp_types::{
    MessageType, ProgressToken, PublishDiagnosticsParams, Registration, RegistrationParams,
    ShowMessageParams, WorkDoneProgress, WorkDoneProgressBegin, WorkDoneProgressCreateParams,
    WorkDoneProgressEnd,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::open::Open;
use super::runs::Run;
use super::transport::{self, Malformed, ask, notify, refuse, send};
use super::{convert, requests};
use crate::cli::options::RunOptions;
use crate::cli::runner::Runner;
use crate::cli::{Console, Refusal};
use crate::editor::Finding;
use crate::eval::Detail;
use crate::outcome::{FileOutcome, Span};

enum Event {
    Message(Result<Message, Malformed>),
    /// The run with this number has ended.
    Ran(i32, Box<FileOutcome>),
    Closed,
}

struct Server<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    /// Reads imports for the checks made while typing. Each run has a runner of its own.
    reader: Runner,
    events: Sender<Event>,
    phase: Phase,
    client: Client,
    open: BTreeMap<String, Open>,
    /// The last id of a request of ours. A run's number is the id of the request for its progress.
    last_id: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

/// Serves until the client leaves, and returns the exit code.
pub fn serve(options: &RunOptions, console: &Console) -> Result<u8, Refusal> {
    let reader = Runner::new(options, &[], Detail::Values)?;
    let (events, inbox) = mpsc::channel();
    let from_client = events.clone();
    // Nothing waits for this thread, which may be blocked on a read when the server ends.
    thread::spawn(move || {
        let messages = std::iter::from_fn(|| transport::read(&mut std::io::stdin().lock()));
        messages.map(Event::Message).chain([Event::Closed]).all(|it| from_client.send(it).is_ok())
    });
    let (phase, client, open) = (Phase::Starting, Client::new(&Value::Null), BTreeMap::new());
    Ok(thread::scope(|scope| {
        Server { scope, reader, events, phase, client, open, last_id: 0 }.listen(&inbox, console)
    }))
}

impl Server<'_, '_> {
    fn listen(mut self, events: &Receiver<Event>, console: &Console) -> u8 {
        let complain = |why| console.remark(&format!("cannot read the client's message: {why}\n"));
        loop {
            let event = events.try_recv().or_else(|_| {
                self.analyse();
                events.recv()
            });
            match event.unwrap_or(Event::Closed) {
                Event::Message(Ok(Message::Notification(it))) if it.method == Exit::METHOD => break,
                Event::Message(Ok(Message::Notification(it))) => {
                    self.notification(it).unwrap_or_else(|error| complain(error.to_string()));
                }
                Event::Message(Ok(Message::Request(request))) => self.request(request),
                Event::Message(Ok(Message::Response(response))) => self.begin_progress(&response),
                Event::Message(Err(malformed)) => {
                    complain(malformed.reason.clone());
                    malformed.answer();
                    self.open.values_mut().for_each(|it| it.may_be_stale |= malformed.may_be_edit);
                }
                Event::Ran(number, outcome) => self.ran(number, *outcome),
                Event::Closed => break,
            }
        }
        u8::from(self.phase != Phase::ShutDown)
    }

    fn request(&mut self, mut request: Request) {
        let (code, reason) = match (self.phase, request.method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Serving;
                self.client = Client::new(&request.params["capabilities"]);
                return send(Response::new_ok(request.id, requests::initialize()));
            }
            (Phase::Starting, _) => (ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Phase::ShutDown, _) => (ErrorCode::InvalidRequest, "the server has shut down"),
            (_, Initialize::METHOD) => (ErrorCode::InvalidRequest, "`initialize` comes only once"),
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                self.open.values_mut().for_each(|open| end_run(open, &self.client));
                self.open.clear();
                return send(Response::new_ok(request.id, Value::Null));
            }
            (_, method) => {
                let waits = method == InlayHintRequest::METHOD;
                self.analyse();
                return match self.open.get_mut(&address(&mut request.params)) {
                    Some(Open { run: Some(run), .. }) if waits => run.waiting.push(request),
                    open => requests::answer(request, open.as_deref(), &self.client),
                };
            }
        };
        refuse(request.id, code, reason);
    }

    /// Only the fields that are needed are read, so a client may leave out the others.
    fn notification(&mut self, notification: Notification) -> serde_json::Result<()> {
        let Notification { method, mut params } = notification;
        let uri = address(&mut params);
        let document = &params["textDocument"];
        let version = i32::deserialize(&document["version"]).ok();
        match method.as_str() {
            _ if self.phase != Phase::Serving => {}
            Initialized::METHOD if self.client.watches_files => {
                let watcher = json!({ "globPattern": "**/puz.yaml" });
                let register_options = Some(json!({ "watchers": [watcher] }));
                let (id, method) = ("settings".into(), DidChangeWatchedFiles::METHOD.into());
                let registrations = vec![Registration { id, method, register_options }];
                ask::<RegisterCapability>(self.next_id(), RegistrationParams { registrations });
            }
            DidOpenTextDocument::METHOD => {
                let text = String::deserialize(&document["text"])?;
                let open = Open::new(Deserialize::deserialize(&document["uri"])?, text, version);
                self.close(&uri);
                self.open.insert(uri, open);
                self.run(|it, _| it.as_str() == document["uri"]);
            }
            DidChangeTextDocument::METHOD if let Some(open) = self.open.get_mut(&uri) => {
                let changes = Vec::deserialize(&params["contentChanges"])
                    .inspect_err(|_| open.may_be_stale = true)?;
                for change in changes {
                    open.edit(change);
                }
                (open.version, open.document) = (version, None);
                end_run(open, &self.client);
            }
            // Any document that reads other files may read this one.
            DidSaveTextDocument::METHOD if !uri.ends_with("/puz.yaml") => {
                let reads_files = |text: &str| text.contains("import") || text.contains("load(");
                self.run(|it, text| *it == uri || reads_files(text));
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => self.run(|_, _| true),
            DidCloseTextDocument::METHOD => self.close(&uri),
            WorkDoneProgressCancel::METHOD => {
                let runs = self.open.values().filter_map(|open| open.run.as_ref());
                runs.filter(|run| params["token"] == run.number).for_each(Run::cancel);
            }
            Cancel::METHOD => {
                let id = RequestId::deserialize(&params["id"])?;
                let runs = self.open.values_mut().filter_map(|open| open.run.as_mut());
                for request in runs.flat_map(|run| run.waiting.extract_if(.., |it| it.id == id)) {
                    refuse(request.id, ErrorCode::RequestCanceled, "cancelled");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, uri: &str) {
        if let Some(mut open) = self.open.remove(uri) {
            end_run(&mut open, &self.client);
            notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(open.uri, Vec::new(), None));
        }
    }

    /// Checks each document that has changed, without running it.
    fn analyse(&mut self) {
        let changed = self.open.values_mut().filter(|open| open.document.is_none());
        changed.for_each(|open| open.analyse(&self.reader, &self.client));
    }

    /// Runs the documents with these addresses or texts. Their imports may have changed too.
    fn run(&mut self, is_wanted: impl Fn(&String, &str) -> bool) {
        for (_, open) in self.open.iter_mut().filter(|(uri, open)| is_wanted(uri, &open.text)) {
            end_run(open, &self.client);
            open.document = None;
            // A wrong `puz.yaml` may have been meant to set params, so answers could be wrong.
            let spec = open.spec().filter(|(_, faults)| faults.is_empty());
            let Some((spec, _)) = spec else { continue };
            self.last_id += 1;
            let (number, events, text) = (self.last_id, self.events.clone(), open.text.clone());
            let done = move |outcome| drop(events.send(Event::Ran(number, Box::new(outcome))));
            match Run::start(self.scope, &self.reader.options, number, spec, text, done) {
                Ok(run) => open.run = Some(run),
                Err(Refusal { diagnostic, sources }) => {
                    let (diagnostic, sources, place) = (&diagnostic, &sources, Span::default());
                    let message = Finding { diagnostic, sources, place }.message();
                    notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
                }
            }
            if open.run.is_some() && self.client.shows_progress {
                let token = ProgressToken::Number(number);
                ask::<WorkDoneProgressCreate>(number, WorkDoneProgressCreateParams { token });
            }
        }
    }

    /// A token may be used only once the client has accepted it.
    fn begin_progress(&mut self, response: &Response) {
        for open in self.open.values_mut().filter(|_| response.response_result.is_ok()) {
            let run = open.run.as_mut().filter(|run| response.id == run.number.into());
            let Some(run) = run else { continue };
            let path = convert::path(&open.uri).unwrap_or("the spec".into());
            let title = format!("Running {}", path.file_name().unwrap_or_default().display());
            let begin =
                WorkDoneProgressBegin { title, cancellable: Some(true), ..Default::default() };
            run.report(WorkDoneProgress::Begin(begin));
            run.is_shown = true;
        }
    }

    fn ran(&mut self, number: i32, outcome: FileOutcome) {
        self.analyse();
        let is_awaited = |it: &&mut Open| it.run.as_ref().is_some_and(|run| run.number == number);
        let Some(open) = self.open.values_mut().find(is_awaited) else { return };
        if let Some(document) = &mut open.document {
            document.run = Some(outcome);
        }
        open.publish(&self.client);
        end_run(open, &self.client);
        if self.client.refreshes_hints {
            ask::<InlayHintRefreshRequest>(self.next_id(), ());
        }
    }

    fn next_id(&mut self) -> i32 {
        self.last_id += 1;
        self.last_id
    }
}

/// Stops the run if it is still going, and answers those who wait for it.
fn end_run(open: &mut Open, client: &Client) {
    let Some(mut run) = open.run.take() else { return };
    run.cancel();
    if run.is_shown {
        run.report(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
    for request in run.waiting.drain(..) {
        requests::answer(request, Some(open), client);
    }
}

/// The address of the document that a message is about, which is escaped in place if need be.
fn address(params: &mut Value) -> String {
    let field = params.pointer_mut("/textDocument/uri");
    let Some(Value::String(uri)) = field else { return String::new() };
    *uri = convert::escaped(uri);
    uri.clone()
}
