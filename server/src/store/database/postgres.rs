//! This module opens a hall's PostgreSQL database, which nodes of several releases may share.

use std::fs::File;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{AnyConnection, Connection};
use tokio::time::timeout;
use url::Url;

use super::migrations;
use super::pools::{OpenError, Pools, pool_options};
use super::schema::{self, Schema};
use crate::store::RELEASE;
use crate::store::error::cause;

const FIRST_CONNECTION_TIMEOUT: Duration = Duration::from_secs(10);
/// PostgreSQL counts as away if it takes longer than this to hand out a connection.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
/// A node that freezes in a transaction lets go of its locks well before its leases run out.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '5s'";
const READ_ONLY_SETTINGS: &str = "SET default_transaction_read_only = on";
const MAX_READERS: u32 = 4;
/// Each of the store's two writers needs one connection.
const MAX_WRITERS: u32 = 2;
/// In a URL, these name files.
const FILE_KEYS: [&str; 3] = ["sslrootcert", "sslcert", "sslkey"];

pub(super) async fn open(url: &str) -> Result<Pools, OpenError> {
    let url = &verified_unless_it_says(url);
    let mut first = connect(url).await?;
    if read_schema(&mut first).await? == Schema::Foreign {
        return Err(OpenError::NotOurs);
    }

    // This takes a lock, so nodes that start together migrate once. Later releases' migrations are
    // no obstacle.
    migrations::postgres()
        .set_ignore_missing(true)
        .run(&mut first)
        .await?;
    first.close().await?;

    let options = pool_options(SESSION_SETTINGS).acquire_timeout(ACQUIRE_TIMEOUT);
    let read = options
        .clone()
        .max_connections(MAX_READERS)
        .connect_lazy(url)?;
    let write = options.max_connections(MAX_WRITERS).connect_lazy(url)?;
    Ok(Pools { read, write })
}

pub(super) async fn open_read_only(url: &str) -> Result<(Pools, Schema), OpenError> {
    let url = &verified_unless_it_says(url);
    let mut first = connect(url).await?;
    let schema = read_schema(&mut first).await?;
    first.close().await?;

    let pool = pool_options(READ_ONLY_SETTINGS)
        .acquire_timeout(FIRST_CONNECTION_TIMEOUT)
        .connect_lazy(url)?;
    Ok((Pools::only(pool), schema))
}

/// Has the files that a URL names start from `folder`, unless they are named in full.
pub(super) fn with_files_from(typed: &str, folder: &Path) -> String {
    let Ok(mut url) = Url::parse(typed) else {
        return typed.into();
    };
    let mut pairs: Vec<(String, String)> = url.query_pairs().into_owned().collect();
    for (key, value) in &mut pairs {
        if FILE_KEYS.contains(&key.as_str()) {
            *value = folder.join(&value).to_string_lossy().into();
        }
    }
    if !pairs.is_empty() {
        url.query_pairs_mut().clear().extend_pairs(pairs);
    }
    url.into()
}

/// sqlx does not say which file it could not read.
fn check_files(typed: &str) -> Result<(), OpenError> {
    let Ok(url) = Url::parse(typed) else {
        return Ok(());
    };
    for (key, file) in url.query_pairs() {
        if FILE_KEYS.contains(&key.as_ref())
            && let Err(error) = File::open(file.as_ref())
        {
            let cause = format!("its {key}, {file}, cannot be read: {}", error.kind());
            return Err(OpenError::Unverified(cause));
        }
    }
    Ok(())
}

async fn connect(url: &str) -> Result<AnyConnection, OpenError> {
    check_files(url)?;
    let connecting = timeout(FIRST_CONNECTION_TIMEOUT, AnyConnection::connect(url));
    match connecting.await {
        Ok(Ok(connection)) => Ok(connection),
        Ok(Err(error)) if is_about_tls(&error) => Err(OpenError::Unverified(cause(&error))),
        Ok(Err(error)) => Err(error.into()),
        Err(_) => Err(sqlx::Error::PoolTimedOut.into()),
    }
}

fn is_about_tls(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Tls(_) => true,
        sqlx::Error::Io(error) => error
            .get_ref()
            .is_some_and(|inner| inner.is::<rustls::Error>()),
        _ => false,
    }
}

/// Left to itself, sqlx takes any certificate, or none.
fn verified_unless_it_says(typed: &str) -> String {
    let Ok(mut url) = Url::parse(typed) else {
        return typed.into();
    };
    let has_key = |wanted: &str| url.query_pairs().any(|(key, _)| key == wanted);
    let is_mode_given = has_key("sslmode") || has_key("ssl-mode");
    let is_local = !has_key("hostaddr") && typed.parse().is_ok_and(|parts| is_local(&parts));
    if !is_mode_given && !is_local {
        url.query_pairs_mut().append_pair("sslmode", "verify-full");
    }
    url.into()
}

fn is_local(options: &PgConnectOptions) -> bool {
    let host = options.get_host().trim_matches(['[', ']']);
    let is_socket = options.get_socket().is_some() || host.starts_with('/');
    is_socket || host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// A later schema is an error only if the hall has shut this release out.
async fn read_schema(db: &mut AnyConnection) -> Result<Schema, OpenError> {
    let select = "SELECT COUNT(to_regclass('_sqlx_migrations'))";
    let tables: i64 = sqlx::query_scalar(select).fetch_one(&mut *db).await?;
    if tables == 0 {
        return Ok(Schema::Blank);
    }

    let schema = schema::compare(db, &migrations::postgres()).await?;
    let has_hall_table = matches!(schema, Schema::Current | Schema::Later);
    if has_hall_table && is_outdated(db).await? {
        return Err(OpenError::TooNew);
    }
    Ok(schema)
}

/// Returns whether the hall has gone on to releases that this one cannot work beside.
pub(in crate::store) async fn is_outdated(db: &mut AnyConnection) -> Result<bool, sqlx::Error> {
    let oldest_allowed: i64 = sqlx::query_scalar("SELECT oldest_release FROM hall")
        .fetch_one(db)
        .await?;
    Ok(RELEASE < oldest_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_is_looked_for_from_a_folder_and_named_if_it_is_missing() {
        let url = with_files_from(
            "postgres://db/hall?user=ada&sslrootcert=ca.pem",
            Path::new("no"),
        );
        let Err(OpenError::Unverified(cause)) = check_files(&url) else {
            panic!("{url} was accepted")
        };
        assert!(
            cause.contains(Path::new("no").join("ca.pem").to_str().unwrap()),
            "{cause}"
        );
        assert!(url.starts_with("postgres://db/hall?user=ada&"));
    }

    #[test]
    fn a_database_on_another_computer_is_verified_unless_its_url_says_otherwise() {
        for (url, added) in [
            (
                "postgres://ada:se%2Fcret@db.example/hall",
                "?sslmode=verify-full",
            ),
            ("postgres://192.0.2.1/hall?user=ada", "&sslmode=verify-full"),
            (
                "postgres://localhost/hall?host=db.example",
                "&sslmode=verify-full",
            ),
            (
                "postgres://localhost/hall?hostaddr=192.0.2.1",
                "&sslmode=verify-full",
            ),
            ("postgres://db.example/hall?sslmode=prefer", ""),
            ("postgres://localhost/hall", ""),
            ("postgres://[::1]/hall", ""),
            ("postgres:///hall?host=/run/postgresql", ""),
        ] {
            assert_eq!(verified_unless_it_says(url), format!("{url}{added}"));
        }
    }
}
