//! The flags that name log folders: one for each agent in the table.

use std::path::{self, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches, value_parser};

use crate::adapters::{ADAPTERS, Adapter};

/// The folders that were named for each agent, in the table's order.
#[derive(Debug, Clone, Default)]
pub struct LogFolders(Vec<Vec<PathBuf>>);

impl LogFolders {
    /// A folder that does not exist is a slip of the user's, unless somebody waits for it.
    pub fn check(&self) -> anyhow::Result<()> {
        let missing = self.0.iter().flatten().find(|folder| !folder.exists());
        missing.map_or(Ok(()), |folder| {
            anyhow::bail!("The folder {} does not exist.", folder.display())
        })
    }

    /// An agent with no flag keeps its usual folders.
    pub(super) fn resolve(self) -> Vec<(&'static dyn Adapter, PathBuf)> {
        let home = std::env::home_dir();
        let named = self.0.into_iter().chain(std::iter::repeat_with(Vec::new));
        let folders = ADAPTERS.iter().zip(named).flat_map(|(&adapter, mut folders)| {
            if let Some(home) = home.as_deref().filter(|_| folders.is_empty()) {
                folders = (adapter.discovery().default_folders)(home);
            }
            folders
                .into_iter()
                .filter_map(move |folder| Some((adapter, path::absolute(folder).ok()?)))
        });
        folders.collect()
    }
}

impl Args for LogFolders {
    fn augment_args(command: Command) -> Command {
        command.args(ADAPTERS.iter().map(|adapter| adapter.discovery()).map(|discovery| {
            Arg::new(discovery.flag)
                .long(discovery.flag)
                .help(discovery.help)
                .help_heading("Log folders")
                .value_name("DIR")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LogFolders {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let named = |flag| matches.get_many(flag).into_iter().flatten().cloned().collect();
        Ok(Self(ADAPTERS.iter().map(|adapter| named(adapter.discovery().flag)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
