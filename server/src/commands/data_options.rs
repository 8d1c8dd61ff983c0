//! These options say which server's data a command works on. They win over the settings file.

use std::path::PathBuf;

use anyhow::bail;
use hordehall_server::folder::DataFolder;
use hordehall_server::store::Database;

use super::settings_file::SettingsFile;

#[derive(clap::Args)]
pub(crate) struct DataOptions {
    /// The folder that holds players and saved games [default: this account's usual data folder].
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// The settings file [default: server.toml in the data folder, if there is one].
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// A postgres:// URL, which makes one hall of all the servers that are given it [default:
    /// SQLite, in the data folder].
    // This is parsed later, as a complaint from clap would repeat the password.
    #[arg(long, value_name = "URL", global = true)]
    database: Option<String>,
}

/// This is what the options and the settings file come to.
pub(super) struct ServerData {
    pub folder: DataFolder,
    /// This is `None` unless the host has named a database.
    pub database: Option<Database>,
    pub settings: SettingsFile,
}

impl DataOptions {
    pub(super) fn resolve(self) -> anyhow::Result<ServerData> {
        let settings = match self.settings_path() {
            Some(path) => SettingsFile::read(&path)?,
            None => SettingsFile::default(),
        };
        let folder = DataFolder::new(self.data.or(settings.data.clone()))?;
        let database = match self.database {
            Some(typed) => Some(typed.parse()?),
            None => settings.database.clone(),
        };
        Ok(ServerData {
            folder,
            database,
            settings,
        })
    }

    fn settings_path(&self) -> Option<PathBuf> {
        if let Some(path) = &self.config {
            return Some(path.clone());
        }
        let folder = DataFolder::new(self.data.clone()).ok()?;
        let usual = folder.path().join("server.toml");
        usual.exists().then_some(usual)
    }
}

impl ServerData {
    /// Returns the database that is named, or else the folder's own, unless that is out of date.
    pub(super) fn current_database(&self) -> anyhow::Result<Database> {
        if let Some(database) = &self.database {
            return Ok(database.clone());
        }
        if self.folder.belongs_to_node() {
            bail!(
                "The server of {} is a node of a hall; name the hall's database with --database, or its settings with --config.",
                self.folder.path().display()
            );
        }
        Ok(Database::from(&self.folder))
    }
}
