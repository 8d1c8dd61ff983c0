-- What each player has done in a game, under keys that the game chooses.
CREATE TABLE feats (
    name_key TEXT NOT NULL REFERENCES players (name_key),
    game     TEXT NOT NULL,
    feat     TEXT NOT NULL,
    total    BIGINT NOT NULL,
    best     BIGINT NOT NULL,
    PRIMARY KEY (name_key, game, feat)
);

-- A run can be finished again and again from a slot, and must add to the totals once.
CREATE TABLE credited_runs (
    name_key    TEXT NOT NULL REFERENCES players (name_key),
    run         TEXT NOT NULL,
    credited_at BIGINT NOT NULL,
    PRIMARY KEY (name_key, run)
);

-- A row of a daily leaderboard goes at this time. It is 0 for one that stays.
ALTER TABLE results ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;
