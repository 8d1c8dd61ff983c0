-- `*_key` columns hold a name folded for case and Unicode form. Times are seconds since 1970.

CREATE TABLE players (
    name_key   TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    public_key BLOB NOT NULL,
    joined_at  BIGINT NOT NULL
);

-- The columns from `game` to `saved_at` repeat what the list of slots shows, so that listing
-- never opens a document.
CREATE TABLE slots (
    id             TEXT PRIMARY KEY,
    owner_key      TEXT NOT NULL REFERENCES players (name_key),
    name_key       TEXT NOT NULL,
    name           TEXT NOT NULL,
    game           TEXT NOT NULL,
    level          TEXT NOT NULL,
    tick           BIGINT NOT NULL,
    seconds_played BIGINT NOT NULL,
    players        TEXT NOT NULL, -- one name a line
    saved_at       BIGINT NOT NULL,
    document       BLOB NOT NULL,
    UNIQUE (owner_key, name_key)
);

-- Maps and tuning, kept once however many slots use them.
CREATE TABLE attachments (
    hash TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE slot_attachments (
    slot_id TEXT NOT NULL REFERENCES slots (id) ON DELETE CASCADE,
    hash    TEXT NOT NULL REFERENCES attachments (hash),
    PRIMARY KEY (slot_id, hash)
);

CREATE INDEX slot_attachments_by_hash ON slot_attachments (hash);
