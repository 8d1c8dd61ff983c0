-- The latest autosave of each open room.
CREATE TABLE rooms (
    code     TEXT PRIMARY KEY,
    saved_at BIGINT NOT NULL,
    document BLOB NOT NULL
);

CREATE TABLE room_attachments (
    code TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    hash TEXT NOT NULL REFERENCES attachments (hash),
    PRIMARY KEY (code, hash)
);

CREATE INDEX room_attachments_by_hash ON room_attachments (hash);

-- 1 for what an abandoned room has left.
ALTER TABLE slots ADD COLUMN automatic BIGINT NOT NULL DEFAULT 0;

CREATE TABLE bans (
    target    TEXT PRIMARY KEY, -- `name:` and a name's key, or `address:` and an address
    shown     TEXT NOT NULL,
    reason    TEXT NOT NULL,
    banned_at BIGINT NOT NULL
);

CREATE INDEX players_by_key ON players (public_key);
