//! This module reads the one settings file, which `docs/settings.md` describes.

use std::fmt::Display;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::anyhow;
use hordehall_server::store::Database;
use hordehall_server::{Limits, Listen, Password};
use hordehall_shared::address::{RelayAddress, ServerAddress};
use hordehall_shared::names::{Name, NameError};
use hordehall_shared::text;
use serde::{Deserialize, Deserializer, de};

use super::listen::parse_listen;

type ServerName = Name<40>;

/// Each field is a key of the file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SettingsFile {
    #[serde(deserialize_with = "deserialize_name")]
    pub name: Option<String>,
    #[serde(deserialize_with = "deserialize_listen")]
    pub listen: Option<Listen>,
    pub lan: bool,
    pub internet: bool,
    #[serde(deserialize_with = "deserialize_parsed")]
    pub relay: Option<RelayAddress>,
    pub data: Option<PathBuf>,
    pub maps: Option<PathBuf>,
    pub password: Option<Password>,
    #[serde(deserialize_with = "deserialize_parsed")]
    pub public_address: Option<ServerAddress>,
    #[serde(deserialize_with = "deserialize_parsed")]
    pub database: Option<Database>,
    #[serde(deserialize_with = "deserialize_parsed")]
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

impl SettingsFile {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let shown = path.display();
        let bytes = std::fs::read(path)
            .map_err(|error| anyhow!("The settings file {shown} cannot be read: {error}."))?;
        let toml = text::decode(&bytes);
        let mut settings: Self =
            text::from_toml(&toml).map_err(|mistake| anyhow!("{shown}, {mistake}."))?;

        // Paths start from the file's own folder, so that they mean the same wherever the server
        // is started.
        let folder = path.parent().unwrap_or(path);
        for named in settings.paths_mut() {
            *named = folder.join(&named);
        }
        if let Some(database) = &mut settings.database {
            *database = database.with_files_from(folder);
        }
        Ok(settings)
    }

    fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let mut paths = Vec::new();
        if let Some(tls) = &mut self.tls {
            paths.push(&mut tls.certificate);
            paths.push(&mut tls.key);
        }
        if let Some(data) = &mut self.data {
            paths.push(data);
        }
        if let Some(maps) = &mut self.maps {
            paths.push(maps);
        }
        paths
    }
}

fn deserialize_name<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    let typed = String::deserialize(deserializer)?;
    match typed.parse::<ServerName>() {
        Ok(name) => Ok(Some(name.to_string())),
        Err(NameError::Invisible(letter)) => Err(de::Error::custom(format_args!(
            "a name may not hold the invisible character U+{:04X}",
            u32::from(letter)
        ))),
        Err(_) => Err(de::Error::custom("a name is 1 to 40 visible characters")),
    }
}

fn deserialize_parsed<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    let typed = String::deserialize(deserializer)?;
    match typed.parse::<T>() {
        Ok(value) => Ok(Some(value)),
        // The message becomes part of a longer sentence, which has a full stop of its own.
        Err(error) => Err(de::Error::custom(error.to_string().trim_end_matches('.'))),
    }
}

/// A port may be written with or without quotes.
fn deserialize_listen<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Listen>, D::Error> {
    let typed = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    let listen = parse_listen(&typed).map_err(de::Error::custom)?;
    Ok(Some(listen))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_every_key_and_every_limit_with_its_default() {
        let manual = include_str!("../../../docs/settings.md");

        // `Debug` writes each field as `rooms: Limit(500)`, which becomes the start of a table's
        // row.
        let limits = format!("{:?}", Limits::default());
        let fields = limits
            .trim_start_matches("Limits { ")
            .trim_end_matches(" }");
        for field in fields.split(", ") {
            let row = field.replace(": Limit(", "` | ").replace(')', " |");
            assert!(manual.contains(&format!("| `{row}")), "{row}");
        }

        // This error lists every key that there is, each in backticks.
        let error = toml::from_str::<SettingsFile>("x = 1").err().unwrap();
        let (_, keys) = error.message().split_once("expected one of").unwrap();
        let keys: Vec<&str> = keys.split('`').skip(1).step_by(2).collect();
        assert!(keys.contains(&"password"));
        for key in keys {
            let forms = [format!("`{key}`"), format!("`{key}."), format!("`[{key}]`")];
            assert!(forms.iter().any(|form| manual.contains(form)), "{key}");
        }

        let first_code_block = manual.split("```").nth(1).unwrap();
        let example = first_code_block.trim_start_matches("toml");
        let settings: SettingsFile = text::from_toml(example).unwrap();
        assert!(settings.tls.is_some());
    }
}
