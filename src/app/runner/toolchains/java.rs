//! Builds Java with javac, and runs the class that has `main`.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::app::os::STACK_BYTES;
use crate::app::runner::process::HEAP_BYTES;
use crate::app::source::{
    kinds::{Field, Kind},
    tree::{Node, Tree},
};
use crate::error::Result;
use crate::language::Language;
use std::path::{Path, PathBuf};

const OPTIONS: [&str; 6] = [
    // With a small young generation, nearly all the heap is there for one array.
    "-Xmn64m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Djava.io.tmpdir=.",
    // Waiting longer before it compiles a method spares a short run that work.
    "-XX:CompileThresholdScaling=10",
];

pub const JAVA: Toolchain = Toolchain {
    tools: &["java", "javac"],
    inquiry: Some(Inquiry {
        arguments: &["-XshowSettings:properties", "-version"],
        read: installation,
    }),
    settings: &["java", "crypto-policies"],
    default_flags: &[],
    trivial: "public class Main { public static void main(String[] a) {} }",
    file_name: |source| format!("{}.java", names(&source.text).file),
    commands,
};

fn installation(said: &str) -> Option<Installation> {
    let home = said
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))?;
    let home = Path::new(home);
    let mut java = Installation::below(home, "java");
    java.readable
        .extend(["conf", "release"].map(|name| home.join(name)));
    Some(java)
}

/// What a source must be called, and which of its classes to start.
struct Names {
    /// The public class, after which javac wants the file named.
    file: String,
    /// The class that has `main`, with its package.
    main: String,
}

fn names(source: &str) -> Names {
    let tree = Tree::parse(source, Language::Java).ok();
    let top = Vec::from_iter(tree.iter().flat_map(|tree| tree.node(0).children()));
    let name = |node: Node<'_>| Some(node.child(Field::Name)?.text().to_owned());
    let is_public = |class: &Node| {
        // Modifiers, if there are any, come first.
        let modifiers = class.children().next().map_or("", Node::text);
        modifiers.split_whitespace().any(|word| word == "public")
    };
    let has_main = |class: &Node| {
        let mut methods = class.family().filter(|node| node.is(Kind::Function));
        methods.any(|method| {
            let is_own = method
                .enclosing(Kind::Class)
                .is_some_and(|it| it.index == class.index);
            is_own && name(method).is_some_and(|name| name == "main")
        })
    };
    let mut classes = top.iter().copied().filter(|node| node.is(Kind::Class));
    let public = classes.clone().find(is_public);
    let main = public
        .filter(has_main)
        .or(classes.find(has_main))
        .or(public);
    let package = top.iter().find(|node| node.is(Kind::Package));
    let package = package.and_then(|node| node.children().last());
    let or_main = |class: Option<Node>| class.and_then(name).unwrap_or("Main".into());
    Names {
        file: or_main(public),
        main: package.map_or(String::new(), |it| format!("{}.", it.text())) + &or_main(main),
    }
}

fn commands(build: &Build) -> Result<Commands> {
    let names = names(&build.copy.source.text);
    let folders = [build.copy.home()]
        .into_iter()
        .chain(build.copy.folders.iter().map(PathBuf::as_path));
    let compile = Words::new("javac")
        .and_all(["-encoding", "UTF-8"])
        .and("-sourcepath")
        .and(std::env::join_paths(folders).unwrap_or_default())
        .and_all(build.flags)
        .and("-d")
        .and(build.folder)
        .and(&build.copy.main)
        .and_all(build.linked);
    let run = Words::new("java")
        .and(format!("-Xmx{HEAP_BYTES}"))
        .and(format!("-Xss{STACK_BYTES}"))
        .and_all(OPTIONS)
        .and("-cp")
        .and(build.folder)
        .and(names.main);
    Ok(Commands {
        compile,
        run,
        compiles_in: Some(build.folder.into()),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_classes_past_comments_and_literals() {
        for (source, file, main) in [
            (
                "// public class No\npublic final class Yes { public static void main(String[] a) {} }",
                "Yes",
                "Yes",
            ),
            (
                "class A { char c = '{'; String s = \"\\\"{\"; } class B { static void main(String[] a) {} }",
                "Main",
                "B",
            ),
            (
                "package a.b; public class P { public static class Q {} } class R { void main() {} }",
                "P",
                "a.b.R",
            ),
            ("/* never closed", "Main", "Main"),
        ] {
            let names = super::names(source);
            assert_eq!([names.file, names.main], [file, main]);
        }
    }
}
