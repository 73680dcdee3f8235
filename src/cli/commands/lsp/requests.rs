//! The requests that the server answers about a document.

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    Completion, Formatting, GotoDefinition, HoverRequest, InlayHintRequest, Request as _,
};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionOptions, Documentation, Hover, HoverContents,
    InitializeResult, InlayHint, InlayHintParams, MarkupContent, MarkupKind, OneOf,
    PositionEncodingKind, ServerCapabilities, ServerInfo, TextDocumentPositionParams,
    TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit,
};
use serde_json::{Value, from_value, to_value};

use super::client::Client;
use super::convert;
use super::open::Open;
use super::transport::{refuse, send};
use crate::editor::{Document, Icon, Markup};
use crate::outcome::{SourceId, Span, bug::catch_bugs};

pub fn initialize() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion =
        CompletionOptions { trigger_characters: Some(vec![".".into()]), ..Default::default() };
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(completion),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        ..Default::default()
    };
    let info = ServerInfo { name: "puz".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(info) }
}

type Answer = serde_json::Result<Value>;

/// About a document that is not open, there is nothing to say.
pub fn answer(Request { id, method, params }: Request, open: Option<&Open>, client: &Client) {
    let handler: fn(&Open, &Document, Value, &Client) -> Answer = match method.as_str() {
        HoverRequest::METHOD => hover,
        Completion::METHOD => completion,
        GotoDefinition::METHOD => definition,
        Formatting::METHOD => formatting,
        InlayHintRequest::METHOD => inlay_hints,
        _ => return refuse(id, ErrorCode::MethodNotFound, &format!("puz has no `{method}`")),
    };
    if !params["textDocument"]["uri"].is_string() {
        return refuse(id, ErrorCode::InvalidParams, "`textDocument.uri` is missing");
    }
    let known = open.and_then(|open| Some((open, open.document.as_ref()?)));
    let handle = |(open, document)| handler(open, document, params, client);
    match catch_bugs(|| known.map_or(Ok(Value::Null), handle)) {
        Ok(Ok(result)) => send(Response::new_ok(id, result)),
        Ok(Err(error)) => refuse(id, ErrorCode::InvalidParams, &error.to_string()),
        Err(bug) => refuse(id, ErrorCode::InternalError, &bug.message),
    }
}

fn cursor(document: &Document, params: Value) -> serde_json::Result<u32> {
    from_value(params)
        .map(|at: TextDocumentPositionParams| convert::offset(document.source(), at.position))
}

fn content(markup: Markup, value: String) -> MarkupContent {
    let kind = if markup == Markup::Plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
    MarkupContent { kind, value }
}

fn hover(_: &Open, document: &Document, params: Value, client: &Client) -> Answer {
    let markup = client.hover_markup;
    to_value(document.hover(cursor(document, params)?, markup).map(|(span, text)| Hover {
        contents: HoverContents::Markup(content(markup, text)),
        range: Some(convert::range(document.source(), span)),
    }))
}

fn completion(_: &Open, document: &Document, params: Value, client: &Client) -> Answer {
    let markup = client.completion_markup;
    let offers = document.completions(cursor(document, params)?, markup);
    let items = offers.into_iter().map(|(label, (icon, text))| {
        // Later kinds than these may be sent only to a client that lists them.
        let kind = Some(match icon {
            Icon::Function => CompletionItemKind::FUNCTION,
            Icon::Variable => CompletionItemKind::VARIABLE,
            Icon::Property => CompletionItemKind::PROPERTY,
            Icon::Keyword => CompletionItemKind::KEYWORD,
            Icon::Word => CompletionItemKind::ENUM,
        });
        let documentation = text.map(|text| Documentation::MarkupContent(content(markup, text)));
        CompletionItem { label: label.into(), kind, documentation, ..Default::default() }
    });
    to_value(items.collect::<Vec<_>>())
}

fn definition(open: &Open, document: &Document, params: Value, _: &Client) -> Answer {
    let declared = document.definition(cursor(document, params)?);
    to_value(declared.and_then(|span| open.locate(&document.outline.analysis.sources, span)))
}

fn formatting(open: &Open, document: &Document, _: Value, _: &Client) -> Answer {
    let source = document.source();
    let whole = convert::range(source, Span::new(SourceId(0), 0..source.text.len()));
    let new = document.formatted().filter(|_| !open.may_be_stale);
    to_value(Vec::from_iter(new.map(|new| TextEdit::new(whole, new))))
}

fn inlay_hints(_: &Open, document: &Document, params: Value, client: &Client) -> Answer {
    let (source, InlayHintParams { range, .. }) = (document.source(), from_value(params)?);
    let wanted = convert::offset(source, range.start)..=convert::offset(source, range.end);
    // The protocol has no capability for tooltips, which clients show as they do a hover.
    let markup = client.hover_markup;
    let hints = document.hints(wanted, markup).into_iter().map(|hint| InlayHint {
        position: convert::position(source, hint.offset),
        label: hint.label.into(),
        tooltip: Some(content(markup, hint.tooltip).into()),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    });
    to_value(hints.collect::<Vec<_>>())
}
