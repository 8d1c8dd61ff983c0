//! This module has Landlock keep a thread, and all that it starts, to the files that a strategy needs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, RestrictionStatus, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

/// This is the first that bounds signals. An older system does what it can of it.
const WANTED: ABI = ABI::V6;

const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const PROGRAM_FOLDERS: [&str; 7] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share"];
/// Programs look at these as they start. The rest of `/etc` and `/proc` may hold secrets.
const SYSTEM_FILES: [&str; 13] = [
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// Distributions keep each language's settings in `/etc`, under a name that begins like these.
const LANGUAGES: [&str; 3] = ["java", "python", "perl"];

/// This says whom a confined process can still send a signal to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signals {
    OnlyItsOwn,
    Anyone,
}

/// It fails on a system without Landlock.
pub(super) fn restrict(readable: &[&Path], scratch: Option<&Path>) -> io::Result<Signals> {
    let status = enforce(readable, scratch).map_err(io::Error::other)?;
    match status.landlock {
        _ if status.ruleset == RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
        LandlockStatus::Available { effective_abi, .. } if effective_abi >= WANTED => {
            Ok(Signals::OnlyItsOwn)
        }
        _ => Ok(Signals::Anyone),
    }
}

fn enforce(readable: &[&Path], scratch: Option<&Path>) -> Result<RestrictionStatus, RulesetError> {
    let reading = AccessFs::from_read(WANTED);
    let everything = AccessFs::from_all(WANTED);
    let writable = scratch.into_iter().chain([Path::new("/dev/null")]);
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(system_paths(), reading))?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules(writable, everything))?
        .restrict_self()
}

/// Those that this system lacks are passed over.
fn system_paths() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = SYSTEM_FILES.map(PathBuf::from).into();
    for prefix in PREFIXES {
        paths.extend(PROGRAM_FOLDERS.map(|folder| Path::new(prefix).join(folder)));
    }
    for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
        let name = entry.file_name();
        if LANGUAGES
            .iter()
            .any(|language| name.to_string_lossy().starts_with(language))
        {
            paths.push(entry.path());
        }
    }
    paths
}
