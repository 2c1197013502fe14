//! Lists the files of `src/app/judge/problem/built_in`, so that a new problem needs only its file.

use std::{env, fs, io, path::Path};

const FOLDER: &str = "src/app/judge/problem/built_in";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut names = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(".toml"));
    names.sort();
    let include = |name: &String| {
        format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{FOLDER}/{name}\")),")
    };
    let list: String = names.iter().map(include).collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("problems.rs"), format!("&[{list}]"))
}
