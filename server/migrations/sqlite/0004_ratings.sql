CREATE TABLE ratings (
    game        TEXT NOT NULL,
    name_key    TEXT NOT NULL REFERENCES players (name_key),
    rating      DOUBLE PRECISION NOT NULL,
    last_change DOUBLE PRECISION NOT NULL,
    won         BIGINT NOT NULL,
    drawn       BIGINT NOT NULL,
    lost        BIGINT NOT NULL,
    PRIMARY KEY (name_key, game)
);

CREATE INDEX ratings_by_board ON ratings (game, rating);

-- The bots that each player has beaten in a game of two.
CREATE TABLE beaten_bots (
    game     TEXT NOT NULL,
    name_key TEXT NOT NULL REFERENCES players (name_key),
    bot      TEXT NOT NULL,
    PRIMARY KEY (name_key, game, bot)
);

-- A room that comes back after a crash may end the same game again, and it must count once.
CREATE TABLE rated_games (
    id       TEXT PRIMARY KEY,
    rated_at BIGINT NOT NULL
);

CREATE INDEX rated_games_by_age ON rated_games (rated_at);
