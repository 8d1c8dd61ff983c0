//! This module tells from a database's migrations whether it is ours, and of which release.

use sqlx::AnyConnection;
use sqlx::migrate::Migrator;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::store) enum Schema {
    /// No store has been made in it yet.
    Blank,
    /// Another program keeps its tables here.
    Foreign,
    /// An earlier release wrote it, so it must be migrated before anything is written.
    Earlier,
    Current,
    Later,
}

/// Compares a database's table of migrations, which must exist, with `ours`.
pub(super) async fn compare(
    db: &mut AnyConnection,
    ours: &Migrator,
) -> Result<Schema, sqlx::Error> {
    let select = "SELECT version, checksum FROM _sqlx_migrations ORDER BY version";
    let applied: Vec<(i64, Vec<u8>)> = sqlx::query_as(select).fetch_all(db).await?;
    let Some((_, first_checksum)) = applied.first() else {
        return Ok(Schema::Blank);
    };

    let is_ours = ours.iter().any(|known| *known.checksum == **first_checksum);
    let has_unknown = applied
        .iter()
        .any(|&(version, _)| !ours.version_exists(version));
    let schema = if !is_ours {
        Schema::Foreign
    } else if has_unknown {
        Schema::Later
    } else if applied.len() < ours.iter().count() {
        Schema::Earlier
    } else {
        Schema::Current
    };
    Ok(schema)
}
