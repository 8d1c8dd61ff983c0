//! The settings are what the window remembers between runs, in the data folder's `settings.toml`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::bail;
use hordehall_server::write_whole;
use hordehall_shared::names::PlayerName;
use hordehall_shared::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::controls::Control;
use super::preferences::Preferences;
use crate::join_plan::{Reach, UnfinishedGame, place_of};

const MAX_RECENT_SERVERS: usize = 5;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub name: Option<String>,
    /// The latest comes first.
    pub recent_servers: Vec<String>,
    /// This and the port are what we last hosted with.
    pub host_for: Option<Reach>,
    pub host_port: Option<u16>,
    /// This is kept as it was typed, so that a mistake in it never leads to the public relays.
    pub relay: Option<String>,
    pub unfinished_game: Option<UnfinishedGame>,
    #[serde(skip_serializing_if = "Preferences::are_default")]
    pub preferences: Preferences,
    /// This holds whatever another release has written, which must survive our saving.
    #[serde(flatten)]
    others: toml::Table,
}

impl Settings {
    pub(super) fn read(folder: &Path) -> anyhow::Result<Self> {
        let path = path_in(folder);
        match text::from_toml(&read_text(&path)?) {
            Ok(settings) => Ok(settings),
            Err(mistake) => bail!(
                "{}, {mistake}; mend that line or delete the file.",
                path.display()
            ),
        }
    }

    /// Reads what is sound in a file that has a bad value, so that a player keeps their name.
    pub(super) fn salvage(folder: &Path) -> Self {
        let text = read_text(&path_in(folder)).unwrap_or_default();
        let mut table: toml::Table = text.parse().unwrap_or_default();
        if let Some(toml::Value::Table(preferences)) = table.get_mut("preferences") {
            keep_sound_entries::<Preferences>(preferences);
        }
        keep_sound_entries::<Self>(&mut table);
        table.try_into().unwrap_or_default()
    }

    /// Returns the keys that mean nothing to this release, which knows these `controls`.
    pub(crate) fn unknown_keys(&self, controls: &[Control]) -> Vec<String> {
        let mut unknown: Vec<String> = self.others.keys().cloned().collect();
        let preferences = self.preferences.unknown_keys();
        unknown.extend(preferences.map(|key| format!("preferences.{key}")));
        for id in self.preferences.keys.ids() {
            if controls.iter().all(|control| control.id != id) {
                unknown.push(format!("preferences.keys.{id}"));
            }
        }
        unknown
    }

    /// Reads the file again before changing it, so that one window does not undo what another has
    /// saved.
    pub(super) fn update(
        folder: &Path,
        change: impl FnOnce(&mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut settings = Self::read(folder)?;
        change(&mut settings)?;
        write_whole(&path_in(folder), toml::to_string(&settings)?.as_bytes())?;
        Ok(settings)
    }

    /// Returns the stored name, if there is one.
    ///
    /// One that is not allowed is an error, as under another the player would not find their slots.
    pub(super) fn player_name(&self, folder: &Path) -> anyhow::Result<Option<PlayerName>> {
        let Some(name) = &self.name else {
            return Ok(None);
        };
        if name.trim().is_empty() {
            return Ok(None);
        }
        match name.parse() {
            Ok(name) => Ok(Some(name)),
            Err(error) => bail!("{}, `name`: {error}", path_in(folder).display()),
        }
    }

    pub(super) fn remember_server(&mut self, invite: String) {
        let place = place_of(&invite);
        self.recent_servers.retain(|known| place_of(known) != place);
        self.recent_servers.insert(0, invite);
        self.recent_servers.truncate(MAX_RECENT_SERVERS);
    }
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(text::decode(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => bail!("{} cannot be read: {error}.", path.display()),
    }
}

fn keep_sound_entries<T: DeserializeOwned>(table: &mut toml::Table) {
    table.retain(|key, value| {
        let alone = toml::Table::from_iter([(key.into(), value.clone())]);
        alone.try_into::<T>().is_ok()
    });
}

fn path_in(folder: &Path) -> PathBuf {
    folder.join("settings.toml")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::KeyCode;

    #[test]
    fn a_name_that_is_not_allowed_is_reported() {
        let settings = Settings {
            name: Some("a\u{200d}b".into()),
            ..Settings::default()
        };
        let error = settings.player_name(Path::new("")).unwrap_err().to_string();
        assert!(
            error.starts_with("settings.toml, `name`: That name holds"),
            "{error}"
        );
    }

    #[test]
    fn all_that_the_first_release_wrote_is_read_and_kept() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/releases/0.1.0");
        let settings = Settings::read(&folder).unwrap();
        assert_eq!(settings.name.as_deref(), Some("Ada"));
        assert_eq!(settings.preferences.music_volume.0, 50);
        assert!(settings.others.is_empty());
        assert!(!settings.preferences.flashes);

        let written = toml::to_string(&settings).unwrap();
        assert!(written.contains("storm = [\"KeyQ\"]"));
        assert!(written.contains("hero = \"wizard\""));
        assert!(written.contains("interface_size = 0"));
    }

    #[test]
    fn all_that_the_second_release_wrote_is_read_and_kept() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/releases/0.2.0");
        let settings = Settings::read(&folder).unwrap();
        assert!(settings.others.is_empty());

        let written = toml::to_string(&settings).unwrap();
        for line in std::fs::read_to_string(path_in(&folder)).unwrap().lines() {
            assert!(written.lines().any(|own| own == line), "{line}");
        }
    }

    #[test]
    fn two_windows_keep_each_others_preferences() {
        let folder = tempfile::TempDir::new().unwrap();
        let usual = Preferences::default();
        let mut first = usual.clone();
        let mut second = usual.clone();
        first.keys.bind(Control::STORM, 0, KeyCode::KeyQ, &[]);
        second.flashes = false;
        for changed in [&first, &second] {
            let change = |settings: &mut Settings| {
                settings.preferences = settings.preferences.with_changes(&usual, changed)?;
                Ok(())
            };
            Settings::update(folder.path(), change).unwrap();
        }
        first.flashes = false;
        assert_eq!(Settings::read(folder.path()).unwrap().preferences, first);
    }

    #[test]
    fn a_preference_that_cannot_be_is_reported_with_its_line() {
        let folder = tempfile::TempDir::new().unwrap();
        std::fs::write(
            path_in(folder.path()),
            "[preferences]\nmusic_volume = 300\n",
        )
        .unwrap();
        let error = Settings::read(folder.path()).unwrap_err().to_string();
        assert!(
            error.contains("line 2, column 16: a volume or a strength is from 0 to 100"),
            "{error}"
        );
    }

    #[test]
    fn a_bad_value_costs_no_other_and_a_misspelt_key_is_found() {
        let folder = tempfile::TempDir::new().unwrap();
        let written = "name = 'Ada'\nhost_port = 'x'\nnmae = 1\n[preferences]\nmusic_volume = 300\n\
                       flashes = false\nflahses = true\n[preferences.keys]\nstrom = ['Q']\nup = ['I']";
        std::fs::write(path_in(folder.path()), written).unwrap();

        let settings = Settings::salvage(folder.path());
        assert_eq!(settings.name.as_deref(), Some("Ada"));
        assert!(!settings.preferences.flashes);
        assert_eq!(
            settings.unknown_keys(&Control::MOVES),
            ["nmae", "preferences.flahses", "preferences.keys.strom"]
        );
    }

    #[test]
    fn an_update_keeps_what_it_does_not_know_and_never_writes_over_a_broken_file() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = path_in(folder.path());
        std::fs::write(&path, "\u{feff}name = \"Ada\"\r\nvolume = 3\r\n").unwrap();
        Settings::update(folder.path(), |settings| {
            settings.remember_server("hall:1".into());
            Ok(())
        })
        .unwrap();
        let written = std::fs::read_to_string(&path).unwrap();
        assert_eq!(
            written,
            "name = \"Ada\"\nrecent_servers = [\"hall:1\"]\nvolume = 3\n"
        );

        std::fs::write(&path, "volume = 3\nname = Ada").unwrap();
        let error = Settings::update(folder.path(), |_| Ok(())).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("settings.toml, line 2, column 8:"),
            "{error}"
        );
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            "volume = 3\nname = Ada"
        );
    }
}
