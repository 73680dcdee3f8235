//! Messages on standard input and output. `lsp_server` has a reader too, but it cannot find the next
//! message after a bad header, and it allocates whatever length a header claims.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, Request, RequestId, Response};
use serde_json::{Value, json};

/// What was sent in place of a message.
pub struct Malformed {
    code: ErrorCode,
    id: Option<Value>,
    pub reason: String,
    /// Whether it may have been an edit, so that our copy of a document is out of date.
    pub may_be_edit: bool,
}

/// `None` when the client has gone.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let lines = input.split(b'\n').map_while(Result::ok);
    let mut lines = lines.skip_while(|line| line.trim_ascii().is_empty());
    let mut length = None;
    while let line = lines.next()?
        && !line.trim_ascii().is_empty()
    {
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The body of a message with a bad header runs straight into the next header.
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            length = digits.trim().parse().ok();
        }
    }
    let mut body = Vec::new();
    input.take(length.unwrap_or(0)).read_to_end(&mut body).ok()?;
    let (code, id, reason) = match length.map(|_| serde_json::from_slice::<Value>(&body)) {
        None => (ErrorCode::ParseError, None, "no valid Content-Length".into()),
        Some(Err(error)) => (ErrorCode::ParseError, None, error.to_string()),
        Some(Ok(value)) => {
            let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned();
            match serde_json::from_value(value) {
                Ok(Message::Notification(_)) if id.is_some() => {}
                Ok(message) => return Some(Ok(message)),
                Err(_) => {}
            }
            (ErrorCode::InvalidRequest, id, "this is no request, response or notification".into())
        }
    };
    let may_be_edit = body.is_empty() || String::from_utf8_lossy(&body).contains("didChange");
    Some(Err(Malformed { code, id, reason, may_be_edit }))
}

impl Malformed {
    /// The id may be `null`, which a [`Response`] cannot hold.
    pub fn answer(&self) {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        let mut output = io::stdout().lock();
        let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
            .and_then(|()| output.flush());
    }
}

/// If the client has gone, the reading thread finds that out too.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify<N: lsp_types::notification::Notification>(params: N::Params) {
    send(lsp_server::Notification::new(N::METHOD.to_owned(), params));
}

pub fn ask<R: lsp_types::request::Request>(id: i32, params: R::Params) {
    send(Request::new(id.into(), R::METHOD.to_owned(), params));
}

pub fn refuse(id: RequestId, code: ErrorCode, reason: &str) {
    send(Response::new_err(id, code as i32, reason.to_owned()));
}
