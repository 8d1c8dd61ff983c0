//! These recorded games have pinned checksums, so that no change alters the rules unnoticed.
//!
//! The checksums are release 0.1.0's. A save plays on by the rules that it began with, so a pin
//! that fails means a fault in the code: neither the checksum nor the recording may be edited to
//! match. New content cannot move them, as they use a frozen copy of the tuning and maps, a fixed
//! list of fields, and no bots.

mod checksum;
mod recording;
mod survivor;
mod tables;
