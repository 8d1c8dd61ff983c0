//! This module names, lists and prunes the backups that a server takes by itself.
//!
//! A file's name says when and why it was taken. Any other file in the folder is left alone.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::backup_file::{Backup, Occasion};
use super::database::{Database, sqlite_files};
use super::draft::DRAFT_PREFIX;
use crate::folder::DataFolder;

/// Times are in UTC, and have no colons, which Windows allows in no name.
const TIME_FORMAT: &str = "%Y-%m-%dT%H-%M-%S%.3f";
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Nobody is still writing a draft that is this old.
const STALE_DRAFT_AGE: Duration = Duration::from_hours(6);

pub(super) struct BackupFolder {
    path: PathBuf,
    /// Each name begins with this, so that two stores can share the folder.
    store_name: String,
}

impl BackupFolder {
    /// An SQLite file's backups are beside it, and a hall's are in each node's data folder.
    pub(super) fn of(database: &Database, data: &DataFolder) -> Self {
        match database {
            Database::Sqlite(file) => Self {
                path: file.with_file_name("backups"),
                store_name: file.file_stem().unwrap_or_default().display().to_string(),
            },
            Database::Postgres(_) => Self {
                path: data.path().join("backups"),
                store_name: "hall".into(),
            },
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Names a backup that is about to be written.
    pub(super) fn name(&self, occasion: Occasion, taken_at: Timestamp) -> Backup {
        let time = taken_at.strftime(TIME_FORMAT);
        let name = format!("{}-{time}Z-{}.db", self.store_name, occasion.word());
        Backup {
            file: self.path.join(name),
            taken_at,
            occasion,
        }
    }

    fn parse(&self, file: &Path) -> Option<Backup> {
        let name = file.file_name()?.to_str()?;
        let rest = name.strip_prefix(&self.store_name)?.strip_prefix('-')?;
        let (time, word) = rest.strip_suffix(".db")?.split_once("Z-")?;
        let occasion = Occasion::ALL.into_iter().find(|each| each.word() == word)?;
        let time = DateTime::strptime(TIME_FORMAT, time).ok()?;
        Some(Backup {
            file: file.into(),
            taken_at: TimeZone::UTC.to_timestamp(time).ok()?,
            occasion,
        })
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        // A folder that cannot be listed has no backups to offer.
        fs::read_dir(&self.path).into_iter().flatten().flatten()
    }

    /// Lists the backups, newest first.
    pub(super) fn list(&self) -> Vec<Backup> {
        let mut backups: Vec<Backup> = self
            .entries()
            .filter_map(|entry| self.parse(&entry.path()))
            .collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken_at));
        backups
    }

    fn list_of(&self, occasion: Occasion) -> Vec<Backup> {
        let mut backups = self.list();
        backups.retain(|backup| backup.occasion == occasion);
        backups
    }

    /// A backup from the future does not count, as then the clock has been put back.
    pub(super) fn is_daily_due(&self, now: Timestamp) -> bool {
        let is_recent = |backup: &Backup| {
            let age = now.duration_since(backup.taken_at);
            !age.is_negative() && age < DAY
        };
        !self.list_of(Occasion::Daily).iter().any(is_recent)
    }

    /// Removes the oldest of the backups that are like `newest`, but never that one itself.
    pub(super) fn prune(&self, newest: &Backup) -> io::Result<()> {
        let mut others = self.list_of(newest.occasion);
        others.retain(|other| other.file != newest.file);
        for old in others.iter().skip(newest.occasion.most_kept() - 1) {
            remove(old)?;
        }
        Ok(())
    }

    /// Removes old daily backups until the disk has this much space, but keeps the latest. If that
    /// would not be enough, it keeps them all.
    pub(super) fn make_space(&self, bytes: u64) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        self.remove_stale_drafts()?;

        let daily = self.list_of(Occasion::Daily);
        let mut oldest_first = daily.iter().skip(1).rev();
        let mut space = fs4::available_space(&self.path)?;
        let mut to_remove = Vec::new();
        while space < bytes {
            let too_full = || io::Error::other("its disk is too full");
            let oldest = oldest_first.next().ok_or_else(too_full)?;
            space += oldest.file.metadata()?.len();
            to_remove.push(oldest);
        }
        for old in to_remove {
            remove(old)?;
        }
        Ok(())
    }

    fn remove_stale_drafts(&self) -> io::Result<()> {
        for entry in self.entries() {
            if !entry
                .file_name()
                .to_string_lossy()
                .starts_with(DRAFT_PREFIX)
            {
                continue;
            }
            let age = entry.metadata()?.modified()?.elapsed();
            if age.is_ok_and(|age| age > STALE_DRAFT_AGE) {
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }
}

fn remove(backup: &Backup) -> io::Result<()> {
    for file in sqlite_files(&backup.file) {
        if file.exists() {
            fs::remove_file(file)?;
        }
    }
    Ok(())
}
