-- +goose Up
-- A row for each run that was cut, or continues one that was.
CREATE TABLE run_parts (
    run_id     BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    first_id   BIGINT NOT NULL, -- the part that the run began with
    continues  BIGINT NOT NULL, -- the part before this one, or 0
    cut        TEXT NOT NULL CHECK (cut IN ('', 'kept', 'removed')),
    resumed_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX run_parts_by_first ON run_parts (first_id);
CREATE INDEX run_parts_by_earlier ON run_parts (continues);

-- The games that were stopped for this upgrade can go on. A disconnect may have been a kick.
INSERT INTO run_parts (run_id, first_id, continues, cut) SELECT id, id, 0, 'kept' FROM runs
    WHERE ending = 'shutdown' AND id > (SELECT MAX(id) FROM runs) - 20000;

-- How nodes pass a player's unfinished run between windows.
CREATE TABLE handovers (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    state     TEXT NOT NULL CHECK (state IN ('held', 'wanted', 'stored')),
    at        BIGINT NOT NULL,
    revision  BIGINT NOT NULL
);
CREATE INDEX handovers_by_revision ON handovers (revision);
