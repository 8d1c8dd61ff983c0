//! This module is the command line of `hordehall-lab uno` and `hordehall-lab greed`.

mod bracket;
mod consent;
mod console;
mod export;
mod join;
mod new;
mod play_options;
mod sim;
mod test;
mod tune;

use hordehall_shared::uno::Uno;

use super::contest::Contest;
use super::entries::Entry;
use crate::output::Output;

const RIGHTS_HELP: &str = "On Linux it is kept from your files and the network, and elsewhere it \
                           runs with your rights.";

#[derive(clap::Subcommand)]
pub enum Command<G: Contest> {
    /// Write a working strategy to begin from, with the API beside it.
    #[command(after_help = help_footer::<G>(&["new Ada --lang python"]))]
    New(new::NewArgs),
    /// Try a strategy on random cases and in real games, and say what it does wrong.
    #[command(after_help = help_footer::<G>(&["test Ada.py", "test submissions --csv marks.csv"]))]
    Test(test::TestArgs<G>),
    /// Play many games at one table, and say who is better and how sure that is.
    #[command(after_help = help_footer::<G>(&[
        "sim Ada.py best --games 10000",
        "sim --players players.txt --json",
    ]))]
    Sim(sim::SimArgs<G>),
    /// Hold a knock-out for all the strategies in a folder.
    #[command(after_help = help_footer::<G>(&[
        "bracket submissions --csv standings.csv --svg bracket.svg",
    ]))]
    Bracket(bracket::BracketArgs<G>),
    /// Seat a strategy at a live table.
    #[command(after_help = help_footer::<G>(&["join Ada.py --join localhost --room KTPW"]))]
    Join(Box<join::JoinArgs>),
}

impl<G: Contest> Command<G> {
    pub fn run(self, json: bool) -> anyhow::Result<Output> {
        match self {
            Self::New(args) => args.run::<G>(json),
            Self::Test(args) => args.run(json),
            Self::Sim(args) => args.run(json),
            Self::Bracket(args) => args.run(json),
            Self::Join(args) => args.run::<G>(json),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum UnoCommand {
    #[command(flatten)]
    Common(Command<Uno>),
    /// Learn the weights of the built-in `best` anew, and print them.
    #[command(after_help = "Example:\n  hordehall-lab uno tune > shared/content/uno-best.toml")]
    Tune(tune::TuneArgs),
}

impl UnoCommand {
    pub fn run(self, json: bool) -> anyhow::Result<Output> {
        match self {
            Self::Common(command) => command.run(json),
            Self::Tune(args) => Ok(args.run(json)),
        }
    }
}

/// Returns the end of a command's help, which says what a PLAYER is and gives the `examples`.
fn help_footer<G: Contest>(examples: &[&str]) -> String {
    let built_ins = Entry::built_in_names::<G>();
    let java = if G::HAS_JAVA_KIT {
        "a Name_UnoPlayer.java, "
    } else {
        ""
    };
    let mut footer = format!(
        "A PLAYER is a built-in, {java}a .py file, or a program that speaks the line protocol. \
         {RIGHTS_HELP} The built-ins are {built_ins}.\n\nExamples:"
    );
    for example in examples {
        footer += &format!("\n  hordehall-lab {} {example}", G::GAME.id());
    }
    footer
}
