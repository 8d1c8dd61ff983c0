-- Where a name was first used from. It is empty for the server's own computer, and for older names.
ALTER TABLE players ADD COLUMN address TEXT NOT NULL DEFAULT '';
-- What a name and its key look like, by Unicode's confusables. They are filled in when first needed.
ALTER TABLE players ADD COLUMN look TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN key_look TEXT NOT NULL DEFAULT '';

CREATE INDEX players_by_address ON players (address);
CREATE INDEX players_by_look ON players (look);
CREATE INDEX players_by_key_look ON players (key_look);

-- The playing of a game in one room that an autosave is from. Its player keeps only the latest.
ALTER TABLE slots ADD COLUMN sitting TEXT NOT NULL DEFAULT '';
