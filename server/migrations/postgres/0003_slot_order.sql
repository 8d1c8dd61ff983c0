-- Each new slot of a player gets a higher number, as the clock can stand still or go back.
ALTER TABLE slots ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
