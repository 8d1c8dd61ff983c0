//! This module compiles one Java entry by itself, with its own helpers and our side of the API.

mod edition;
mod file;
mod helpers;
mod jdk;
mod outline;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::anyhow;
use tempfile::TempDir;

use super::build_error::BuildError;
use super::company::Company;
use super::installations::installation_of;
use super::kit::{JAVA_API, JAVA_API_CLASSES, JAVA_ENGINE, JAVA_HOST};
use super::paths::folder_of;
use crate::files::files_in;
use crate::tournament::child;
use crate::tournament::launch::Launch;
use edition::Edition;
pub(super) use file::JavaFile;
pub(super) use helpers::with_helpers;
use jdk::Jdk;

const NO_JDK: &str = "Java strategies need a JDK, and none was found; install one with `sudo apt \
                      install default-jdk` on Debian or Ubuntu, `brew install --cask temurin` on \
                      macOS, or from https://adoptium.net on Windows.";
/// A virtual machine starts fastest with these, and leaves the other cores to the other players.
const LEAN_VM_FLAGS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];
const STRATEGY_VM_FLAGS: [&str; 5] = [
    "-Xmx512m",
    "-Djava.io.tmpdir=.",
    "-Xmn8m",
    "-XX:-OmitStackTraceInFastThrow",
    "-Djava.awt.headless=true",
];
const COMPILER_FLAGS: [&str; 6] = [
    "-encoding",
    "UTF-8",
    "-g",
    "-nowarn",
    "-proc:none",
    "-XDstringConcat=inline",
];
const CLASSES_FOLDER: &str = "classes";
/// The compiler takes from here only what the other sources need and lack.
const ENGINE_FOLDER: &str = "engine";
const SOURCE_FOLDER: &str = "src";
const MAX_COMPLAINT_LINES: usize = 20;

pub(super) fn build(path: &Path, company: Company) -> Result<Launch, BuildError> {
    let Some(jdk) = Jdk::find() else {
        return Err(BuildError::Fatal(anyhow!(NO_JDK)));
    };
    let entry = JavaFile::read(path).map_err(BuildError::unfit)?;
    if entry.is_api() {
        let reason = "It is a file of the API, and not a strategy.";
        return Err(BuildError::unfit(reason));
    }

    let strategy_class = format!("uno.{}", entry.strategy_class());
    let files = with_helpers(entry, company);
    let build_folder =
        TempDir::with_prefix("hordehall-").map_err(BuildError::no_temporary_folder)?;
    let texts = files.iter().map(|file| file.text.as_str());
    let edition = Edition::of(texts).map_err(BuildError::unfit)?;
    compile(&jdk, &files, &edition, build_folder.path())?;

    let classes_folder = build_folder.path().join(CLASSES_FOLDER);
    let entry_classes = entry_classes(&classes_folder);
    if !entry_classes.contains(&strategy_class) {
        let reason = "It declares no class. A strategy is a class that implements UnoPlayer.";
        return Err(BuildError::unfit(reason));
    }

    let sets_seed = files.iter().any(JavaFile::sets_random_seed);
    let mut arguments: Vec<OsString> = Vec::new();
    arguments.extend(LEAN_VM_FLAGS.map(OsString::from));
    arguments.extend(STRATEGY_VM_FLAGS.map(OsString::from));
    arguments.push(format!("-Dhordehall.seeds={sets_seed}").into());
    arguments.extend(["-cp".into(), classes_folder.into()]);
    arguments.extend(["hordehall.Host".into(), strategy_class.into()]);
    arguments.extend(entry_classes.into_iter().map(OsString::from));

    let mut readable = installation_of(&jdk.java);
    readable.push(build_folder.path().into());
    Ok(Launch {
        readable,
        program: jdk.java,
        arguments,
        folder: folder_of(path).into(),
        readings: edition.readings(),
        _build_folder: Some(Arc::new(build_folder)),
        ..Launch::default()
    })
}

fn compile(
    jdk: &Jdk,
    files: &[JavaFile],
    edition: &Edition,
    build_folder: &Path,
) -> Result<(), BuildError> {
    let sources =
        write_sources(files, edition, build_folder).map_err(BuildError::no_temporary_folder)?;
    let output = child::command(&jdk.javac)
        .current_dir(build_folder)
        .args(LEAN_VM_FLAGS.map(|flag| format!("-J{flag}")))
        .args(COMPILER_FLAGS)
        .args(["-cp", CLASSES_FOLDER, "-d", CLASSES_FOLDER])
        .args(["-sourcepath", ENGINE_FOLDER])
        .args(&sources)
        .output()
        .map_err(|error| BuildError::Fatal(anyhow!("The Java compiler cannot be run: {error}.")))?;
    if output.status.success() {
        return Ok(());
    }

    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    // macOS has a `javac` that only says where to get one.
    if stderr.contains("Unable to locate a Java Runtime") {
        return Err(BuildError::Fatal(anyhow!(NO_JDK)));
    }
    let complaint = tidy_complaint(stderr, files, &sources);
    Err(BuildError::does_not_compile(&complaint))
}

/// Shortens what the compiler said, and makes it name the student's files instead of our copies.
fn tidy_complaint(mut stderr: String, files: &[JavaFile], copies: &[PathBuf]) -> String {
    for (file, copy) in files.iter().zip(copies) {
        let copy = format!("{}:", copy.display());
        let original = format!("{}:", file.path.display());
        stderr = stderr.replace(&copy, &original);
    }
    let lines: Vec<String> = stderr
        .lines()
        // The virtual machine announces any options that it takes from the environment.
        .filter(|line| !line.starts_with("Picked up "))
        .take(MAX_COMPLAINT_LINES)
        .map(|line| line.replace(char::is_control, " "))
        .collect();
    lines.join("\n")
}

/// Writes `files` and then our kit under the names that the compiler wants, and returns those
/// names. The first of `files` is the entry's own.
fn write_sources(
    files: &[JavaFile],
    edition: &Edition,
    build_folder: &Path,
) -> io::Result<Vec<PathBuf>> {
    fs::create_dir(build_folder.join(CLASSES_FOLDER))?;

    let entry_package = files[0].package();
    let mut sources = Vec::new();
    for file in files {
        let moved = file.moved_to_uno(entry_package);
        let folder = moved.package.replace('.', "/");
        let path = format!("{folder}/{}.java", file.proper_name());
        sources.push(write_source(
            build_folder,
            SOURCE_FOLDER,
            &path,
            &moved.text,
        )?);
    }
    for file in JAVA_API.iter().chain(JAVA_HOST) {
        let mut text = file.text.to_owned();
        if edition.takes_array_lists() && file.path.ends_with("/UnoPlayer.java") {
            text = text.replace("(List<Card>", "(java.util.ArrayList<Card>");
        }
        sources.push(write_source(build_folder, SOURCE_FOLDER, file.path, &text)?);
    }
    for file in JAVA_ENGINE {
        write_source(build_folder, ENGINE_FOLDER, file.path, file.text)?;
    }
    Ok(sources)
}

/// Returns the written file's path from the build folder.
fn write_source(build_folder: &Path, folder: &str, path: &str, text: &str) -> io::Result<PathBuf> {
    let mut relative = PathBuf::from(folder);
    relative.extend(path.split('/'));

    let file = build_folder.join(&relative);
    fs::create_dir_all(folder_of(&file))?;
    fs::write(file, text)?;
    Ok(relative)
}

/// Returns the full names of the compiled classes that are not the kit's.
fn entry_classes(classes_folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for file in files_in(classes_folder, usize::MAX) {
        let Ok(relative) = file.strip_prefix(classes_folder) else {
            continue;
        };
        let class_path = relative.with_extension("");
        let class_path = class_path.to_string_lossy();
        let parts: Vec<&str> = class_path.split(std::path::is_separator).collect();
        if !is_kit_class(&parts) {
            names.push(parts.join("."));
        }
    }
    names
}

/// Takes the parts of a class's full name.
fn is_kit_class(parts: &[&str]) -> bool {
    match parts {
        ["hordehall", ..] => true,
        ["uno", .., class] => {
            let outermost = class.split('$').next().unwrap_or(class);
            JAVA_API_CLASSES.contains(&outermost)
        }
        _ => false,
    }
}
