-- +goose Up
-- A row for each run that was cut, or continues one that was.
CREATE TABLE run_parts (
    run_id     BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    first_id   BIGINT NOT NULL, -- the part that the run began with
    continues  BIGINT NOT NULL, -- the part before this one, or 0
    cut        TEXT NOT NULL CHECK (cut IN ('', 'kept', 'removed')),
    claim      TEXT NOT NULL DEFAULT '' -- the token of the part that is to continue it
);
CREATE INDEX run_parts_by_first ON run_parts (first_id);
CREATE INDEX run_parts_by_earlier ON run_parts (continues);
CREATE INDEX run_parts_by_claim ON run_parts (claim) WHERE claim <> '';

-- The games that were stopped for this upgrade can go on. A disconnect may have been a kick.
INSERT INTO run_parts (run_id, first_id, continues, cut) SELECT id, id, 0, 'kept' FROM runs
    WHERE ending = 'shutdown' AND id > (SELECT MAX(id) FROM runs) - 20000;

-- How nodes pass an unfinished run between windows. Nothing takes it before firm_until.
CREATE TABLE leases (
    token      TEXT PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players (id),
    state      TEXT NOT NULL CHECK (state IN ('open', 'wanted', 'stored', 'void')),
    at         BIGINT NOT NULL,
    firm_until BIGINT NOT NULL,
    until      BIGINT NOT NULL,
    revision   BIGINT NOT NULL
);
CREATE INDEX leases_by_player ON leases (player_id);
CREATE INDEX leases_by_revision ON leases (revision);
