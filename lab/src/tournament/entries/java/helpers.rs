//! This module finds the files that a Java entry needs, among everything that was handed in.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::file::JavaFile;
use super::outline::is_in_jdk;
use crate::files::files_in;
use crate::java::is_java;
use crate::tournament::entries::company::Company;
use crate::tournament::entries::kit::JAVA_API_CLASSES;
use crate::tournament::entries::paths::folder_of;

/// Helpers may lie this far under an entry's folder.
const MAX_HELPER_DEPTH: usize = 4;

/// Returns the entry, and then each nearby file that declares a name which an earlier one needs.
pub(in crate::tournament::entries) fn with_helpers(
    entry: JavaFile,
    company: Company,
) -> Vec<JavaFile> {
    let mut candidates = candidates_for(&entry);
    if company == Company::Rivals {
        candidates.retain(|file| !is_rival(file, &entry));
    }

    let mut files = vec![entry];
    let mut next = 0;
    while next < files.len() {
        for name in files[next].needed_names().clone() {
            let is_provided = JAVA_API_CLASSES.contains(&name.as_str())
                || files.iter().any(|file| file.declares(&name));
            if !is_provided
                && let Some(helper) = candidates.iter().find(|file| file.declares(&name))
            {
                files.push(helper.clone());
            }
        }
        next += 1;
    }
    files
}

/// A student's own strategies are sent together, or are named like `Ada` and `Ada2`.
fn is_rival(file: &JavaFile, entry: &JavaFile) -> bool {
    let is_sent_with_it = file.sender().is_some() && file.sender() == entry.sender();
    let theirs = file.student_name();
    let ours = entry.student_name();
    let is_named_like_it = theirs.starts_with(&ours) || ours.starts_with(&theirs);
    file.is_strategy() && !is_sent_with_it && !is_named_like_it
}

/// Returns the files that may be the entry's helpers, with the likeliest first.
fn candidates_for(entry: &JavaFile) -> Vec<JavaFile> {
    let folder = std::path::absolute(folder_of(&entry.path)).unwrap_or_default();
    let mut files = read_nearby_files(entry, &folder);

    // What lies in the folder of another entry belongs to that entry.
    let other_folders: Vec<PathBuf> = files
        .iter()
        .filter(|file| file.is_strategy())
        .map(|file| folder_of(&file.path).to_owned())
        .filter(|other| !folder.starts_with(other))
        .collect();
    files.retain(|file| {
        !other_folders
            .iter()
            .any(|other| file.path.starts_with(other))
    });

    // Another student's file is no helper, even if it has the right name.
    let own_sender = entry.sender();
    files.retain(|file| {
        let sender = file.sender();
        sender.is_none() || sender == own_sender
    });

    // Paths are spelt as the user would spell them, which is how the entry's own is spelt.
    for file in &mut files {
        if let Ok(relative) = file.path.strip_prefix(&folder) {
            file.path = entry.path.with_file_name(relative);
        }
    }
    files.sort_by_key(|file| Reverse(common_prefix_length(&entry.path, &file.path)));
    files
}

/// Reads the Java files beside and under the entry, or under the root of its package. Copies of the
/// API's files and of the JDK's are left out.
fn read_nearby_files(entry: &JavaFile, folder: &Path) -> Vec<JavaFile> {
    let package_path: PathBuf = entry.package().unwrap_or_default().split('.').collect();
    let package_depth = if folder.ends_with(&package_path) {
        package_path.iter().count()
    } else {
        0
    };
    let root = folder.ancestors().nth(package_depth).unwrap_or(folder);

    let mut files = Vec::new();
    for path in files_in(root, package_depth + MAX_HELPER_DEPTH) {
        if is_java(&path)
            && let Ok(file) = JavaFile::read(&path)
            && !file.is_api()
            && !file.package().is_some_and(is_in_jdk)
        {
            files.push(file);
        }
    }
    files
}

fn common_prefix_length(one: &Path, other: &Path) -> usize {
    let one = one.to_string_lossy();
    let other = other.to_string_lossy();
    let pairs = one.chars().zip(other.chars());
    pairs.take_while(|(a, b)| a == b).count()
}
