-- The tables of the SQLite store, whose migrations explain them. Keys sort by their bytes, as they do there.

CREATE TABLE players (
    name_key   TEXT COLLATE "C" PRIMARY KEY,
    name       TEXT NOT NULL,
    public_key BYTEA NOT NULL,
    joined_at  BIGINT NOT NULL
);

CREATE TABLE slots (
    id             TEXT PRIMARY KEY,
    owner_key      TEXT COLLATE "C" NOT NULL REFERENCES players (name_key),
    name_key       TEXT COLLATE "C" NOT NULL,
    name           TEXT NOT NULL,
    game           TEXT NOT NULL,
    level          TEXT NOT NULL,
    tick           BIGINT NOT NULL,
    seconds_played BIGINT NOT NULL,
    players        TEXT NOT NULL,
    saved_at       BIGINT NOT NULL,
    document       BYTEA NOT NULL,
    automatic      BIGINT NOT NULL,
    UNIQUE (owner_key, name_key)
);

CREATE TABLE attachments (
    hash TEXT PRIMARY KEY,
    data BYTEA NOT NULL
);

CREATE TABLE slot_attachments (
    slot_id TEXT NOT NULL REFERENCES slots (id) ON DELETE CASCADE,
    hash    TEXT NOT NULL REFERENCES attachments (hash),
    PRIMARY KEY (slot_id, hash)
);

CREATE INDEX slot_attachments_by_hash ON slot_attachments (hash);

CREATE TABLE results (
    id          TEXT PRIMARY KEY,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    mode_title  TEXT NOT NULL,
    team_size   BIGINT NOT NULL,
    score       BIGINT NOT NULL,
    note        TEXT NOT NULL,
    players     TEXT NOT NULL,
    loaded      BIGINT NOT NULL,
    finished_at BIGINT NOT NULL
);

CREATE INDEX results_by_board ON results (game, mode, team_size, score);

CREATE TABLE rooms (
    code     TEXT PRIMARY KEY,
    saved_at BIGINT NOT NULL,
    document BYTEA NOT NULL
);

CREATE TABLE room_attachments (
    code TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    hash TEXT NOT NULL REFERENCES attachments (hash),
    PRIMARY KEY (code, hash)
);

CREATE INDEX room_attachments_by_hash ON room_attachments (hash);

CREATE TABLE bans (
    target    TEXT COLLATE "C" PRIMARY KEY,
    shown     TEXT NOT NULL,
    reason    TEXT NOT NULL,
    banned_at BIGINT NOT NULL
);

CREATE INDEX players_by_key ON players (public_key);

CREATE TABLE ratings (
    game        TEXT NOT NULL,
    name_key    TEXT COLLATE "C" NOT NULL REFERENCES players (name_key),
    rating      DOUBLE PRECISION NOT NULL,
    last_change DOUBLE PRECISION NOT NULL,
    won         BIGINT NOT NULL,
    drawn       BIGINT NOT NULL,
    lost        BIGINT NOT NULL,
    PRIMARY KEY (name_key, game)
);

CREATE INDEX ratings_by_board ON ratings (game, rating);

CREATE TABLE beaten_bots (
    game     TEXT NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL REFERENCES players (name_key),
    bot      TEXT NOT NULL,
    PRIMARY KEY (name_key, game, bot)
);

CREATE TABLE rated_games (
    id       TEXT PRIMARY KEY,
    rated_at BIGINT NOT NULL
);

CREATE INDEX rated_games_by_age ON rated_games (rated_at);
