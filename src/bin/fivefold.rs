//! Play, analyse and run matches at the terminal.

fn main() -> std::process::ExitCode {
    fivefold::programs::tools()
}
