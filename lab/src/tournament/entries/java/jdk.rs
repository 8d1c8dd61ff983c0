//! This module finds the Java compiler on this computer, and the virtual machine that goes with it.

use std::path::{Path, PathBuf};

use crate::tournament::entries::paths::{executable_name, find_on_path};

pub(super) struct Jdk {
    pub javac: PathBuf,
    pub java: PathBuf,
}

impl Jdk {
    pub(super) fn find() -> Option<Self> {
        let javac = find_on_path("javac").or_else(javac_in_java_home)?;
        let javac = std::path::absolute(javac).ok()?;

        // Another `java` on the PATH may be too old for this compiler's classes.
        let real_javac = javac.canonicalize().ok()?;
        let java_beside = real_javac.with_file_name(executable_name("java"));
        let java = if java_beside.is_file() {
            java_beside
        } else {
            find_on_path("java")?
        };
        Some(Self { javac, java })
    }
}

fn javac_in_java_home() -> Option<PathBuf> {
    let home = std::env::var_os("JAVA_HOME")?;
    let javac = Path::new(&home).join("bin").join(executable_name("javac"));
    javac.is_file().then_some(javac)
}
