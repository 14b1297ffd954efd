//! The `hoeffding-rules` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    hoeffding_rules::cli::main()
}

/// In a browser, the library's `wasm` module is the shell.
#[cfg(target_arch = "wasm32")]
fn main() {}
