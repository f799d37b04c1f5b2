-- A node's report says who and what is on it, and its digest when that has changed. It raises its beat while it runs.
ALTER TABLE nodes DROP COLUMN answer;
ALTER TABLE nodes ADD COLUMN report BYTEA;
ALTER TABLE nodes ADD COLUMN digest TEXT NOT NULL DEFAULT '';
ALTER TABLE nodes ADD COLUMN beat BIGINT NOT NULL DEFAULT 0;

-- Which node a venue is on, such as the room of a code. asked_at is when a visitor was last sent there.
CREATE TABLE claims (
    venue    TEXT PRIMARY KEY,
    node     TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    asked_at BIGINT NOT NULL
);

-- The revision of a player's last change to a setting, by which every node hears of it.
ALTER TABLE players ADD COLUMN settings_revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_settings_revision ON players (settings_revision);
