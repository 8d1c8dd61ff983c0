//! The `new` command writes a strategy to begin from.

use std::path::PathBuf;

use serde_json::json;

use crate::output::Output;
use crate::tournament::contest::Contest;
use crate::tournament::entries::{Language, write_starter};

#[derive(clap::Args)]
pub struct NewArgs {
    /// Yours, or the strategy's.
    name: String,
    /// The language. Greed takes only Python [default: java for Uno].
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<Language>,
    /// Where to write it.
    #[arg(long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
}

impl NewArgs {
    pub(super) fn run<G: Contest>(self, json: bool) -> anyhow::Result<Output> {
        let language = match self.lang {
            Some(language) => language,
            None if G::HAS_JAVA_KIT => Language::Java,
            None => Language::Python,
        };
        let path = write_starter::<G>(&self.name, language, &self.dir)?;

        let file = path.display().to_string();
        let quoted = shlex::try_quote(&file)?;
        let text = if json {
            json!({ "file": file }).to_string()
        } else {
            let game = G::GAME.id();
            format!("Wrote {file}. Try it with:\n  hordehall-lab {game} test {quoted}")
        };
        Ok(Output::success(text))
    }
}
