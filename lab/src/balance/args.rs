//! These options say which runs are played.

#[derive(Debug, Clone, clap::Args)]
pub struct BalanceArgs {
    /// The size of the team. The kinds of hero take turns.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=16))]
    pub(super) heroes: u8,
    /// How many runs to play, each from its own seed.
    #[arg(long, value_name = "R", default_value_t = 40)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) runs: u32,
    /// easy, normal, hard, or danger1 to danger5.
    #[arg(long, default_value = "normal")]
    pub(super) difficulty: String,
    /// campaign, endless, or a level such as map:keep.
    #[arg(long, default_value = "campaign")]
    pub(super) mode: String,
    /// The first run's seed.
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
}
