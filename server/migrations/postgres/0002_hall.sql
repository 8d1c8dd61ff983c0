-- What several servers need to be one hall.

-- One row. A migration that older servers cannot work beside raises it.
CREATE TABLE hall (
    oldest_release BIGINT NOT NULL
);

INSERT INTO hall VALUES (1);

-- One for each running process. Moving `seen_at` on renews all its leases.
CREATE TABLE nodes (
    id            TEXT PRIMARY KEY,
    address       TEXT NOT NULL,
    release       BIGINT NOT NULL,
    standing      TEXT NOT NULL, -- open, full or leaving
    seen_at       TIMESTAMPTZ NOT NULL,
    cards         TEXT NOT NULL, -- its rooms as the lobby lists them, in JSON
    cards_version BIGINT NOT NULL
);

CREATE SEQUENCE lease_numbers;

-- Who may write to each open room. A lease whose node has no row is anyone's to take.
CREATE TABLE leases (
    code      TEXT PRIMARY KEY,
    node      TEXT NOT NULL,
    number    BIGINT NOT NULL, -- new with each holder
    inherited BIGINT NOT NULL, -- 1 if the room is to be brought back from its autosave
    release   BIGINT NOT NULL, -- the oldest that can read that autosave
    playing   TEXT NOT NULL -- the id of its game with secrets, or empty
);

CREATE INDEX leases_by_node ON leases (node);

-- What a host has had one node do, for the others to do too.
CREATE TABLE notices (
    id        BIGSERIAL PRIMARY KEY,
    node      TEXT NOT NULL,
    body      TEXT NOT NULL,
    posted_at TIMESTAMPTZ NOT NULL
);
