//! The exports of the WebAssembly module: the only code that knows about JavaScript.
//!
//! Values are typed by [`tsify::Ts`]. The page's workers expose every export unchanged, so a
//! function or method that is added here can be called from the page with no more code.

mod batches;
mod blob;
mod catalog;
mod charts;
mod clustering_session;
mod conversion;
mod formatting;
mod js_rows;
mod online;
mod preview;
mod scoring;
mod session;
mod time_slice;

const INITIAL_MEMORY_BYTES: usize = 64 << 20;

/// The browser stalls a module each time that its memory grows, so it grows once, at the start.
/// Pages that are never written cost nothing.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen(start))]
pub fn reserve_memory() {
    std::hint::black_box(Vec::<u8>::with_capacity(INITIAL_MEMORY_BYTES));
}
