//! `wasm-bindgen --target web`, without the test runner, web server and TLS that its command line brings.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give MODULE.wasm and FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
