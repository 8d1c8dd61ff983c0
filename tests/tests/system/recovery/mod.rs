//! Nothing is lost: not by a stop, a crash, a full disk, or everyone going away.

mod disk_faults;
mod kills;
mod rooms;
mod setup;
mod stored_files;
