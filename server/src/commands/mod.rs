//! Each command has a file here, beside the options and the output that the commands share.

pub(crate) mod admin;
mod banner;
mod data_options;
mod listen;
pub(crate) mod map;
pub(crate) mod output;
pub(crate) mod relay;
pub(crate) mod saves;
pub(crate) mod serve;
mod settings_file;
mod store;
