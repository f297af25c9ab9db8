//! `statewise-bindgen WASM FOLDER`: writes the module, its JavaScript and its types.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: statewise-bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("statewise").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)?)
}
