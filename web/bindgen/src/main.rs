//! `wasm-bindgen` in the version that the lock file gives the core, with nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: fivefold-bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .remove_name_section(std::env::var_os("FIVEFOLD_KEEP_NAMES").is_none())
        .generate(folder)
}
