//! Nothing is lost: not by a stop, a crash, a full disk, or everyone going away.

mod backups;
mod disk_faults;
mod kills;
mod rooms;
mod setup;
mod small_disk;
mod stored_files;
