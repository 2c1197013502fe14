//! Builds C and C++ with gcc.

use super::{Build, Commands, Toolchain, Words};
use crate::app::os;
use crate::app::runner::{
    process::scratch_error,
    source::{is_code, read_text},
};
use crate::error::Result;
use crate::language::Language;
use std::path::Path;

pub const C: Toolchain = Toolchain {
    tools: &["gcc", "as", "ld"],
    inquiry: None,
    settings: &[],
    default_flags: &["-O2", "-DONLINE_JUDGE"],
    trivial: "int main(void) { return 0; }",
    file_name: |_| "phloor_main.c".into(),
    commands: |build| commands(build, "gcc"),
};

pub const CPP: Toolchain = Toolchain {
    tools: &["g++", "as", "ld"],
    file_name: |_| "phloor_main.cpp".into(),
    commands: |build| commands(build, "g++"),
    ..C
};

/// Whether any file of a submission has `extern "C"`.
fn declares_c(build: &Build) -> bool {
    let submission = build.copy.source.submission;
    let helpers = submission.helpers.iter().map(|helper| &helper.path);
    let code = helpers.chain([&submission.path]).filter(|it| is_code(it));
    let mut texts = code.flat_map(|path| read_text(path));
    texts.any(|text| text.contains("extern \"C\""))
}

/// The arguments that make either compiler take one file for C.
fn as_c(file: &Path) -> [&Path; 5] {
    let [option, c, by_ending] = ["-x", "c", "none"].map(Path::new);
    [option, c, file, option, by_ending]
}

fn commands(build: &Build, compiler: &str) -> Result<Commands> {
    let mut compile = Words::new(compiler);
    // A sanitizer's search for leaks fails the program without /proc, where it reads its options too.
    let sanitizes = build.flags.iter().any(|it| it.starts_with("-fsanitize="));
    if build.is_confined && sanitizes {
        let hook = build.folder.join("no_leaks.c");
        std::fs::write(&hook, "int __lsan_is_turned_off(void) { return 1; }\n")
            .map_err(scratch_error())?;
        compile = compile.and_all(as_c(&hook));
    }
    compile = compile.and(&build.copy.main);
    for helper in build.linked {
        // g++ compiles a helper in C as C++, which is right unless its functions are declared to be C.
        compile = match Language::of_program(helper) {
            Some(Language::C) if declares_c(build) => compile.and_all(as_c(helper)),
            _ => compile.and(helper),
        };
    }
    // A project's own build would name its folders of headers.
    let has_helpers = !build.copy.source.submission.helpers.is_empty();
    let compile = compile
        .and_all(build.flags)
        .and_all(build.each_folder("-idirafter").filter(|_| has_helpers))
        .and("-o")
        .and(build.binary())
        .and("-lm")
        .and_all(os::LINK_FLAGS);
    Ok(build.native(compile, None))
}
