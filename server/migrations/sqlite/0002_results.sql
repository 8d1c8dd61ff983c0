-- Finished games, for the leaderboards. Only the best few of each mode and team size are kept.
CREATE TABLE results (
    id          TEXT PRIMARY KEY,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    mode_title  TEXT NOT NULL,
    team_size   BIGINT NOT NULL,
    score       BIGINT NOT NULL,
    note        TEXT NOT NULL,
    players     TEXT NOT NULL, -- one name a line
    loaded      BIGINT NOT NULL, -- 1 if it went on from a slot
    finished_at BIGINT NOT NULL
);

CREATE INDEX results_by_board ON results (game, mode, team_size, score);
