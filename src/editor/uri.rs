//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `None` for a document that is no local file, such as one not yet saved.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let path = uri.strip_prefix("file:")?;
    let path = path.strip_prefix("//localhost").or(path.strip_prefix("//")).unwrap_or(path);
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let below_root = path.strip_prefix('/')?;
    Some(if cfg!(windows) { below_root } else { &path }.into())
}

/// The URI of a source's name, if that is an absolute path.
pub fn from_name(name: &str) -> Option<String> {
    let path = utf8_percent_encode(name.trim_start_matches('/'), ESCAPED);
    Path::new(name).is_absolute().then(|| format!("file:///{path}"))
}
