//! A profile is what a client keeps on its own computer: a key, a name and settings.

mod bindings;
mod controls;
mod preferences;
mod settings;

use std::path::{Path, PathBuf};

use hordehall_link::{Identity, Invite, Keys};
use hordehall_shared::names::PlayerName;

use crate::join_plan::{JoinPlan, ServerChoice, UnfinishedGame};
pub(crate) use bindings::{Bindings, KEYS_PER_CONTROL};
pub(crate) use controls::{Control, PadInput};
pub(crate) use preferences::{InterfaceSize, Percent, Preferences};
pub(crate) use settings::Settings;

pub(crate) struct Profile {
    folder: PathBuf,
    settings: Settings,
    keys: Keys,
    identity: Identity,
    /// This says whether to start with this window's name next time. Only the first window's
    /// counts, or someone who tried a second would not find their saves again.
    keeps_name: bool,
    /// These sentences say what was wrong with the settings file.
    problems: Vec<String>,
}

impl Profile {
    /// Opens the profile in a data folder, to play under `given_name` or else the usual one.
    pub(crate) fn open(folder: &Path, given_name: Option<PlayerName>) -> anyhow::Result<Self> {
        let keys = Keys::open(folder)?;
        let mut problems = Vec::new();
        let settings = Settings::read(folder).unwrap_or_else(|error| {
            problems.push(format!(
                "{error} Until then, no change of settings is kept."
            ));
            Settings::salvage(folder)
        });
        let stored_name = settings.player_name(folder).unwrap_or_else(|error| {
            problems.push(error.to_string());
            None
        });
        let usual_name = match stored_name {
            Some(name) => name,
            None => keys.nickname().parse()?,
        };
        let identity = match &given_name {
            Some(name) => keys.claim(name)?,
            None => keys.claim_like(&usual_name)?,
        };

        let is_first_name_given = settings.name.is_none() && given_name.is_some();
        let keeps_name = *identity.name() == usual_name || is_first_name_given;
        Ok(Self {
            folder: folder.into(),
            settings,
            keys,
            identity,
            keeps_name,
            problems,
        })
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Returns a sentence for each thing that is wrong in the settings file.
    pub(crate) fn problems(&self, controls: &[Control]) -> Vec<String> {
        let mut problems = self.problems.clone();
        let unknown = self.settings.unknown_keys(controls);
        if !unknown.is_empty() {
            let file = self.folder.join("settings.toml");
            problems.push(format!(
                "{} has no setting called {}; check the spelling.",
                file.display(),
                unknown.join(" or ")
            ));
        }
        problems
    }

    /// Notes the game that Continue is to lead back to. Only the first window's name has one.
    pub(crate) fn remember_unfinished_game(&mut self, game: Option<UnfinishedGame>) {
        if self.keeps_name && game != self.settings.unfinished_game {
            self.settings.unfinished_game.clone_from(&game);
            self.update_settings(|settings| {
                settings.unfinished_game = game;
                Ok(())
            });
        }
    }

    /// Returns `None` in a second window, which plays under another name.
    pub(crate) fn unfinished_game(&self) -> Option<&UnfinishedGame> {
        self.settings
            .unfinished_game
            .as_ref()
            .filter(|_| self.keeps_name)
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.identity
    }

    pub(crate) fn name(&self) -> &PlayerName {
        self.identity.name()
    }

    pub(crate) fn rename(&mut self, typed: &str) -> anyhow::Result<()> {
        let name: PlayerName = typed.parse()?;
        if name != *self.name() {
            self.identity = self.keys.claim(&name)?;
        } else if name.as_str() != self.name().as_str() {
            // Another spelling of our own name cannot be claimed, as we hold it already.
            self.identity = self.identity.alias(name);
        }
        Ok(())
    }

    /// Keeps the name and the server for next time, once they have worked.
    pub(crate) fn remember_join(&mut self, plan: &JoinPlan) {
        let kept_name = self.keeps_name.then(|| self.name().to_string());
        self.update_settings(|settings| {
            if kept_name.is_some() {
                settings.name = kept_name;
            }
            if let Some(relay) = &plan.relay {
                settings.relay = Some(relay.trim().to_owned()).filter(|relay| !relay.is_empty());
            }
            match &plan.server {
                ServerChoice::Remote(address) => {
                    settings.remember_server(Invite::to(address.clone()).to_string());
                }
                ServerChoice::Hosted { reach, port } => {
                    settings.host_for = Some(*reach);
                    settings.host_port = Some(*port);
                }
                ServerChoice::Local => {}
            }
            Ok(())
        });
    }

    /// Saves whichever preferences have changed.
    pub(crate) fn remember_preferences(&mut self, preferences: &Preferences) {
        if *preferences == self.settings.preferences {
            return;
        }
        let before = std::mem::replace(&mut self.settings.preferences, preferences.clone());
        self.update_settings(|settings| {
            settings.preferences = settings.preferences.with_changes(&before, preferences)?;
            Ok(())
        });
    }

    fn update_settings(&mut self, change: impl FnOnce(&mut Settings) -> anyhow::Result<()>) {
        match Settings::update(&self.folder, change) {
            Ok(mut saved) => {
                // What another window prefers is for the next start.
                saved.preferences = self.settings.preferences.clone();
                self.settings = saved;
            }
            Err(error) => tracing::warn!(%error, "the settings were not saved"),
        }
    }
}
