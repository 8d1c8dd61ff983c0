//! Compiling one Java entry by itself, with its own helpers and our side of the API.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, anyhow};
use tempfile::TempDir;

use super::java_file::{API, JavaFile, is_the_jdks};
use super::{Launch, Unfit, executable, folder_of, on_path};
use crate::files::files_in;
use crate::java::is_java;

macro_rules! kit {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../../kits/java/", $path)))),*] };
}

pub(super) const API_FILES: [(&str, &str); 3] =
    kit!("uno/UnoPlayer.java", "uno/Card.java", "uno/GameState.java");
const HOST_FILES: [(&str, &str); 4] = kit!(
    "hordehall/Host.java",
    "hordehall/Line.java",
    "hordehall/Seat.java",
    "hordehall/Statics.java"
);

const NO_JDK: &str = "Java strategies need a JDK, and none was found; install one with `sudo apt install default-jdk` on \
                      Debian or Ubuntu, `brew install --cask temurin` on macOS, or from https://adoptium.net on Windows.";
/// How far under an entry's folder its helpers may lie.
const HELPER_DEPTH: usize = 4;
/// A machine starts fastest so, and leaves the other cores to the other players.
const LEAN: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];
const LINES_OF_COMPLAINT: usize = 20;

pub(super) fn build(path: &Path) -> anyhow::Result<Result<Launch, Unfit>> {
    let (javac, java) = jdk().context(NO_JDK)?;
    let entry = match JavaFile::read(path) {
        Ok(entry) if entry.is_api() => {
            return Ok(Err("It is a file of the API, and not a strategy.".into()));
        }
        Ok(entry) => entry,
        Err(error) => return Ok(Err(error.to_string())),
    };
    let class = format!("uno.{}", entry.class());
    let files = with_helpers(entry);
    let unwritable = |error| anyhow!("No temporary folder can be written: {error}.");
    let build = TempDir::with_prefix("hordehall-").map_err(unwritable)?;
    let staged = stage(&files, build.path()).map_err(unwritable)?;

    let mut compiler = Command::new(javac);
    compiler
        .args(LEAN.map(|flag| format!("-J{flag}")))
        .current_dir(&build);
    compiler
        .args(
            "-encoding UTF-8 -g -nowarn -proc:none -XDstringConcat=inline -cp classes -d classes"
                .split(' '),
        )
        .args(&staged);
    let output = compiler
        .output()
        .map_err(|error| anyhow!("The Java compiler cannot be run: {error}."))?;
    if !output.status.success() {
        let mut said = String::from_utf8_lossy(&output.stderr).into_owned();
        // macOS has a `javac` that only says where to get one.
        anyhow::ensure!(!said.contains("Unable to locate a Java Runtime"), NO_JDK);
        for (file, staged) in files.iter().zip(&staged) {
            said = said.replace(
                &format!("{}:", staged.display()),
                &format!("{}:", file.path.display()),
            );
        }
        let lines = said
            .lines()
            .filter(|line| !line.starts_with("Picked up "))
            .take(LINES_OF_COMPLAINT);
        let lines: Vec<String> = lines
            .map(|line| line.replace(char::is_control, " "))
            .collect();
        return Ok(Err(format!("It does not compile:\n{}", lines.join("\n"))));
    }

    let classes = build.path().join("classes");
    let own = own_classes(&classes);
    if !own.contains(&class) {
        return Ok(Err(
            "It declares no class. A strategy is a class that implements UnoPlayer.".into(),
        ));
    }
    let seeds = format!("-Dhordehall.seeds={}", files.iter().any(JavaFile::seeds));
    let flags = [
        "-Xmx512m",
        "-Xmn8m",
        "-XX:-OmitStackTraceInFastThrow",
        "-Djava.awt.headless=true",
        &seeds,
        "-cp",
    ];
    let mut arguments: Vec<OsString> = LEAN.into_iter().chain(flags).map(OsString::from).collect();
    arguments.extend([classes.into(), "hordehall.Host".into(), class.into()]);
    arguments.extend(own.into_iter().map(OsString::from));
    let folder = Some(folder_of(path).into());
    Ok(Ok(Launch {
        program: java.into(),
        arguments,
        folder,
        _build: Some(build),
        ..Launch::default()
    }))
}

/// The compiler, and the `java` beside it, as another on the PATH may be too old for its classes.
fn jdk() -> Option<(PathBuf, PathBuf)> {
    let at_home = || {
        Some(
            Path::new(&std::env::var_os("JAVA_HOME")?)
                .join("bin")
                .join(executable("javac")),
        )
    };
    let javac = std::path::absolute(
        on_path("javac")
            .or_else(at_home)
            .filter(|javac| javac.is_file())?,
    )
    .ok()?;
    let beside = javac
        .canonicalize()
        .ok()?
        .with_file_name(executable("java"));
    Some((
        javac,
        Some(beside)
            .filter(|java| java.is_file())
            .or_else(|| on_path("java"))?,
    ))
}

/// The entry, then each file nearby that declares a name which one of those so far needs.
pub(super) fn with_helpers(entry: JavaFile) -> Vec<JavaFile> {
    let nearby = nearby(&entry);
    let sender = entry.sender();
    let shared_path = |file: &JavaFile| {
        let [own, other] = [&entry, file].map(|file| file.path.to_string_lossy());
        own.chars()
            .zip(other.chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    // Another student's file is no helper, even if it has the right name.
    let mut nearby: Vec<JavaFile> = nearby
        .into_iter()
        .filter(|file| ["", &sender].contains(&&*file.sender()))
        .collect();
    nearby.sort_by_key(|file| Reverse(shared_path(file)));

    let mut files = vec![entry];
    let mut done = 0;
    while let Some(mentions) = files.get(done).map(|file| file.mentions.clone()) {
        for name in mentions.iter().filter(|name| !API.contains(&name.as_str())) {
            if !files.iter().any(|file| file.declares(name)) {
                files.extend(nearby.iter().find(|file| file.declares(name)).cloned());
            }
        }
        done += 1;
    }
    files
}

/// Beside and under the entry, or under the root of its package, but not in other entries' folders.
fn nearby(entry: &JavaFile) -> Vec<JavaFile> {
    let folder = std::path::absolute(folder_of(&entry.path)).unwrap_or_default();
    let package: PathBuf = entry.package().unwrap_or_default().split('.').collect();
    let depth = if folder.ends_with(&package) {
        package.iter().count()
    } else {
        0
    };
    let root = folder.ancestors().nth(depth).unwrap_or(&folder);

    let paths = files_in(root, depth + HELPER_DEPTH)
        .into_iter()
        .filter(|path| is_java(path));
    let mut files: Vec<JavaFile> = paths
        .filter_map(|path| JavaFile::read(&path).ok())
        .filter(|file| !file.is_api())
        .collect();
    files.retain(|file| !file.package().is_some_and(is_the_jdks));
    let others = files
        .iter()
        .filter(|file| file.is_strategy())
        .map(|file| folder_of(&file.path).to_owned());
    let others: Vec<PathBuf> = others.filter(|other| !folder.starts_with(other)).collect();
    files.retain(|file| !others.iter().any(|other| file.path.starts_with(other)));
    // As the user would spell them, which is also how the entry's own path is spelt.
    for file in &mut files {
        if let Ok(rest) = file.path.strip_prefix(&folder) {
            file.path = entry.path.with_file_name(rest);
        }
    }
    files
}

/// Writes out everything under its proper name. Returns those names, with `files` first.
fn stage(files: &[JavaFile], build: &Path) -> io::Result<Vec<PathBuf>> {
    let theirs = files.iter().map(|file| {
        let (package, text) = file.moved(files[0].package());
        (
            format!("{}/{}.java", package.replace('.', "/"), file.proper_name()),
            text,
        )
    });
    let ours = API_FILES
        .into_iter()
        .chain(HOST_FILES)
        .map(|(path, text)| (path.into(), text.into()));
    fs::create_dir(build.join("classes"))?;
    let write = |(path, text): (String, String)| {
        let path: PathBuf = ["src"].into_iter().chain(path.split('/')).collect();
        fs::create_dir_all(folder_of(&build.join(&path)))?;
        fs::write(build.join(&path), text).map(|()| path)
    };
    theirs.chain(ours).map(write).collect()
}

/// The full names of the classes that are not ours.
fn own_classes(classes: &Path) -> Vec<String> {
    let name = |path: PathBuf| {
        let path = path.strip_prefix(classes).ok()?.with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let outermost = parts.last()?.split('$').next()?;
        (parts[0] != "hordehall" && !(parts[0] == "uno" && API.contains(&outermost)))
            .then(|| parts.join("."))
    };
    files_in(classes, usize::MAX)
        .into_iter()
        .filter_map(name)
        .collect()
}
