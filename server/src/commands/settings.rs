//! The one settings file. Options on the command line win over it.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use hordehall_server::folder::DataFolder;
use hordehall_server::store::Database;
use hordehall_server::{Limits, Listen, Password};
use hordehall_shared::address::ServerAddress;
use hordehall_shared::names::Name;
use hordehall_shared::text;
use serde::{Deserialize, Deserializer, de};

#[derive(clap::Args)]
pub(crate) struct Place {
    /// The folder that holds players and save slots [default: this account's usual data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// The settings file [default: server.toml in the data folder, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// A postgres:// URL, which makes one hall of all the servers that are given it [default: SQLite, in the data folder]
    // Parsed later, as a complaint from here would repeat the password.
    #[arg(long, value_name = "URL", global = true)]
    database: Option<String>,
}

impl Place {
    pub(super) fn open(self) -> anyhow::Result<(DataFolder, Option<Database>, Settings)> {
        let usual = || {
            DataFolder::new(self.data.clone())
                .ok()
                .map(|folder| folder.path().join("server.toml"))
        };
        let path = self.config.or_else(|| usual().filter(|path| path.exists()));
        let settings = path
            .as_deref()
            .map(Settings::read)
            .transpose()?
            .unwrap_or_default();
        let folder = DataFolder::new(self.data.or_else(|| settings.data.clone()))?;
        let named = self.database.map(|typed| typed.parse()).transpose()?;
        let database = named.or_else(|| settings.database.clone());
        Ok((folder, database, settings))
    }
}

/// The store that a command works on: the one that is named, or else the folder's own.
pub(super) fn store(folder: &DataFolder, named: Option<Database>) -> anyhow::Result<Database> {
    anyhow::ensure!(
        named.is_some() || !folder.is_a_nodes(),
        "The server of {} is a node of a hall; name the hall's store with --database, or its settings with --config.",
        folder.path().display()
    );
    Ok(named.unwrap_or_else(|| folder.into()))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(deserialize_with = "name")]
    pub name: Option<String>,
    #[serde(deserialize_with = "listen")]
    pub listen: Option<Listen>,
    pub lan: bool,
    pub data: Option<PathBuf>,
    pub maps: Option<PathBuf>,
    pub password: Option<Password>,
    #[serde(deserialize_with = "parsed")]
    pub public_address: Option<ServerAddress>,
    #[serde(deserialize_with = "parsed")]
    database: Option<Database>,
    #[serde(deserialize_with = "parsed")]
    pub advertise: Option<ServerAddress>,
    pub trusted_proxies: Vec<IpAddr>,
    pub tls: Option<TlsFiles>,
    pub limits: Limits,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TlsFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl Settings {
    fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| {
            anyhow!(
                "The settings file {} cannot be read: {error}.",
                path.display()
            )
        })?;
        let mut settings: Self = text::from_toml(&text::decode(&bytes))
            .map_err(|mistake| anyhow!("{}, {mistake}.", path.display()))?;
        // From the file's own folder, so that it means the same wherever the server is started.
        let tls = settings
            .tls
            .iter_mut()
            .flat_map(|tls| [&mut tls.certificate, &mut tls.key]);
        let store = settings.database.iter_mut().filter_map(|database| {
            if let Database::Sqlite(file) = database {
                Some(file)
            } else {
                None
            }
        });
        for named in tls
            .chain(store)
            .chain(&mut settings.data)
            .chain(&mut settings.maps)
        {
            *named = path.parent().unwrap_or(path).join(&named);
        }
        Ok(settings)
    }
}

fn name<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(from)?.parse::<Name<40>>();
    name.map(|name| Some(name.to_string()))
        .map_err(|_| de::Error::custom("a name is 1 to 40 visible characters"))
}

fn parsed<'de, D: Deserializer<'de>, T: std::str::FromStr<Err: ToString>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let parsed = String::deserialize(from)?.parse().map(Some);
    parsed.map_err(|error: T::Err| de::Error::custom(error.to_string().trim_end_matches('.')))
}

/// A port may be written with or without quotes.
fn listen<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Listen>, D::Error> {
    let value = toml::Value::deserialize(from)?;
    super::serve::parse_listen(
        &value
            .as_str()
            .map_or_else(|| value.to_string(), String::from),
    )
    .map(Some)
    .map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_every_limit_with_its_default() {
        let manual = include_str!("../../../docs/settings.md");
        let limits = format!("{:?}", Limits::default());
        for limit in limits
            .trim_start_matches("Limits { ")
            .trim_end_matches(" }")
            .split(", ")
        {
            let row = limit.replace(": Limit(", "` | ").replace(')', " |");
            assert!(manual.contains(&format!("| `{row}")), "{row}");
        }
        let example = manual
            .split("```")
            .nth(1)
            .unwrap()
            .trim_start_matches("toml");
        assert!(text::from_toml::<Settings>(example).unwrap().tls.is_some());
    }
}
