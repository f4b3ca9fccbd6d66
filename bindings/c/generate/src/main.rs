//! Writes `enfilade.h` and `Native.g.cs` into the folder that is its argument.

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::args_os().nth(1).ok_or("give a folder to write into")?);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");

    let config = cbindgen::Config::from_file(root.join("cbindgen.toml"))?;
    let enums = config.export.include.clone();
    let header = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    header.generate()?.write_to_file(out.join("enfilade.h"));

    let files = std::fs::read_dir(root.join("src"))?.map(|file| file.map(|file| file.path()));
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    files.sort();
    files
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .always_included_types(enums)
        .csharp_namespace("Enfilade.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("enfilade_c")
        // iOS links plug-ins into the program.
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        // These need C# 9, and Mono's compiler stops at 7.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .generate_csharp_file(out.join("Native.g.cs"))
}
