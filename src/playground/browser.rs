//! The functions that the worker lends to the WebAssembly.

#![expect(unsafe_code, reason = "each call passes a live buffer with its own length")]

use serde_json::Value;

#[link(wasm_import_module = "browser")]
unsafe extern "C" {
    pub safe fn milliseconds() -> f64;
    /// The size of the module's memory, which never shrinks.
    pub safe fn memory_bytes() -> f64;
    fn read_request(start: *mut u8, length: usize);
    fn write_reply(start: *const u8, length: usize);
    fn write_progress(start: *const u8, length: usize);
    fn write_panic(start: *const u8, length: usize);
}

pub fn request(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    unsafe { read_request(bytes.as_mut_ptr(), length) };
    bytes
}

pub fn reply(reply: &Value) {
    let text = reply.to_string();
    unsafe { write_reply(text.as_ptr(), text.len()) };
}

pub fn show_progress(line: &str) {
    unsafe { write_progress(line.as_ptr(), line.len()) };
}

/// A panic cannot be caught here. It traps, and the worker then reports these words.
pub fn note_panic(description: &str) {
    unsafe { write_panic(description.as_ptr(), description.len()) };
}
