//! The requests that the server answers about a document.

use lsp_server::{ErrorCode, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::editor::Document;
use crate::outcome::bug::catch_bugs;

pub const HINTS: &str = "textDocument/inlayHint";

/// The answer to `initialize`.
pub fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "puz", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "inlayHintProvider": true,
        },
    })
}

type Handler = fn(&Document, &Value) -> serde_json::Result<Value>;

fn field<T: DeserializeOwned>(params: &Value, name: &str) -> serde_json::Result<T> {
    T::deserialize(&params[name])
}

/// About a document that is not open, there is nothing to say.
pub fn answer(Request { id, method, params }: Request, document: Option<&Document>) -> Response {
    let handler: Handler = match method.as_str() {
        "textDocument/hover" => |it, params| Ok(it.hover(field(params, "position")?).into()),
        "textDocument/completion" => {
            |it, params| Ok(it.completions(field(params, "position")?).into())
        }
        "textDocument/definition" => {
            |it, params| Ok(it.definition(field(params, "position")?).into())
        }
        "textDocument/formatting" => |it, _| Ok(it.formatting().into()),
        HINTS => |it, params| Ok(it.inlay_hints(field(params, "range")?).into()),
        _ => {
            return Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("puz has no `{method}`"),
            );
        }
    };
    match catch_bugs(|| document.map_or(Ok(Value::Null), |it| handler(it, &params))) {
        Ok(Ok(result)) => Response::new_ok(id, result),
        Ok(Err(error)) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        Err(bug) => Response::new_err(id, ErrorCode::InternalError as i32, bug.message.clone()),
    }
}
