//! The playground's side of the core: a request in, a reply out, both as JSON.
//!
//! It is built with `--cfg playground`. `playground/src/core/protocol.ts` has the same messages.

mod browser;
mod clocks;
mod downloads;
mod editing;
mod highlights;
mod host;
mod importing;
mod offsets;
mod requests;
mod runs;

/// Answers the request of this many bytes, which the browser holds.
#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn puz_answer(length: usize) {
    std::panic::set_hook(Box::new(|panic| browser::note_panic(&panic.to_string())));
    let request =
        serde_json::from_slice(&browser::request(length)).expect("the page keeps to the protocol");
    browser::reply(&requests::answer(request));
}
