//! This module builds entries into players, each by itself and all at the same time.

use std::path::PathBuf;
use std::sync::Arc;

use hordehall_shared::table::Bot;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::build_error::BuildError;
use super::company::Company;
use super::namesakes::tell_apart;
use super::paths::folder_of;
use super::{Entry, Source, command, java, own_files, python};
use crate::tournament::contest::Contest;
use crate::tournament::player::{Player, Strategy};

/// Building an entry gives a player, or the reason why the entry is unfit to play.
pub(in crate::tournament) type Build<G> = Result<Player<G>, String>;

/// Gives the entries different names and builds them, calling `on_built` once for each. It fails as
/// a whole only through this computer's fault.
pub(in crate::tournament) fn build_all<G: Contest>(
    entries: &mut [Entry],
    on_built: impl Fn() + Sync,
) -> anyhow::Result<Vec<Build<G>>> {
    tell_apart(entries);

    // A source that is entered several times is built once, for its first entry.
    let first_builds: Vec<Option<Build<G>>> = (0..entries.len())
        .into_par_iter()
        .map(|index| {
            let mut build = None;
            if first_with_same_source(entries, index) == index {
                build = Some(build_player(&entries[index])?);
            }
            on_built();
            Ok(build)
        })
        .collect::<anyhow::Result<_>>()?;

    let mut builds: Vec<Build<G>> = Vec::new();
    for (index, first_build) in first_builds.into_iter().enumerate() {
        let mut build = match first_build {
            Some(build) => build,
            None => builds[first_with_same_source(entries, index)].clone(),
        };
        if let Ok(player) = &mut build {
            player.name.clone_from(&entries[index].name);
        }
        builds.push(build);
    }
    Ok(builds)
}

fn first_with_same_source(entries: &[Entry], index: usize) -> usize {
    let source = &entries[index].source;
    let first = entries.iter().position(|entry| entry.source == *source);
    first.unwrap_or(index)
}

fn build_player<G: Contest>(entry: &Entry) -> anyhow::Result<Build<G>> {
    match build_strategy(entry) {
        Ok(strategy) => Ok(Ok(Player {
            name: entry.name.clone(),
            strategy,
        })),
        Err(BuildError::Unfit(reason)) => Ok(Err(reason)),
        Err(BuildError::Fatal(error)) => Err(error),
    }
}

fn build_strategy<G: Contest>(entry: &Entry) -> Result<Strategy<G>, BuildError> {
    let mut launch = match &entry.source {
        Source::BuiltIn { id } => return built_in(id),
        Source::Unusable(_, reason) => return Err(BuildError::unfit(reason)),
        Source::Java(_) if !G::HAS_JAVA_KIT => {
            return Err(BuildError::unfit("Java strategies play only Uno."));
        }
        Source::Java(path) => java::build(path, entry.company)?,
        Source::Python(path) => python::build(path)?,
        Source::Command { program, arguments } => command::build(program, arguments)?,
    };
    if let Some(path) = entry.path().filter(|_| entry.company == Company::Alone) {
        let folder = folder_of(path);
        let mut files: Vec<PathBuf> = launch
            .own_files
            .iter()
            .map(|file| folder.join(file))
            .collect();
        files.extend(own_files::all_in(folder));
        launch.own_files = own_files::within(folder, &files);
        launch.folder = folder.into();
    }
    Ok(Strategy::Program(Arc::new(launch)))
}

fn built_in<G: Contest>(id: &str) -> Result<Strategy<G>, BuildError> {
    let Some(bot) = G::Bot::from_id(id) else {
        let reason = format!("It does not play {}.", G::GAME.title());
        return Err(BuildError::Unfit(reason));
    };
    Ok(Strategy::BuiltIn(bot))
}

/// These are built entries, sorted into those that can play and those that cannot.
pub(in crate::tournament) struct SortedEntries<G: Contest> {
    pub players: Vec<Player<G>>,
    /// Each entry that cannot play has its name and the reason here.
    pub left_out: Vec<(String, String)>,
}

impl<G: Contest> SortedEntries<G> {
    pub(in crate::tournament) fn new(entries: Vec<Entry>, builds: Vec<Build<G>>) -> Self {
        let mut players = Vec::new();
        let mut left_out = Vec::new();
        for (entry, build) in entries.into_iter().zip(builds) {
            match build {
                Ok(player) => players.push(player),
                Err(reason) => left_out.push((entry.name, reason)),
            }
        }
        Self { players, left_out }
    }
}
