-- Each room as the lobby lists it, so that a node reads only what has changed. `nodes.cards` stays empty.
CREATE TABLE room_cards (
    node      TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    code      TEXT NOT NULL,
    version   BIGINT NOT NULL, -- the node's `cards_version` at the latest change
    card      TEXT, -- in JSON, or NULL once the room has closed
    closed_at TIMESTAMPTZ,
    PRIMARY KEY (node, code)
);

CREATE INDEX room_cards_by_version ON room_cards (node, version);
CREATE INDEX room_cards_by_closing ON room_cards (node, closed_at) WHERE closed_at IS NOT NULL;

-- What its cards add up to.
ALTER TABLE nodes ADD COLUMN rooms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE nodes ADD COLUMN people BIGINT NOT NULL DEFAULT 0;
