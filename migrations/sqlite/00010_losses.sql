-- +goose Up
-- What was lately taken back for good. Each node's journal has a copy, to do again if the database goes back in time.
-- A player or a run of 0 is none, and so is an empty digest.
CREATE TABLE retractions (
    at         BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    player_id  BIGINT NOT NULL,
    run_id     BIGINT NOT NULL,
    key_digest TEXT NOT NULL,
    PRIMARY KEY (at, kind, player_id, run_id, key_digest)
);
CREATE INDEX retractions_by_key ON retractions (key_digest, at);
INSERT INTO retractions SELECT at, 'forget', 0, 0, key_digest FROM erasures;
INSERT INTO retractions SELECT DISTINCT at, 'revoke', player_id, 0, '' FROM log WHERE action = 'revoke';
DROP TABLE erasures;
-- It changes with each new retraction.
ALTER TABLE arcade ADD COLUMN retractions_version BIGINT NOT NULL DEFAULT 1;

-- Every unfinished run with a score has a lease, which says what node has it. No server runs during an upgrade, so
-- the leases and claims of the old kind hold nothing.
DROP INDEX run_parts_by_claim;
ALTER TABLE run_parts DROP COLUMN claim;
DROP TABLE leases;
CREATE TABLE leases (
    token       TEXT PRIMARY KEY, -- the one that the run will be stored with
    node        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    player_id   BIGINT REFERENCES players (id), -- NULL for a key that had no player yet
    continues   BIGINT NOT NULL, -- the stored run that it was resumed from, or 0
    state       TEXT NOT NULL CHECK (state IN ('playing', 'offered', 'wanted', 'leaving', 'ended')),
    at          BIGINT NOT NULL,
    until       BIGINT NOT NULL,
    revision    BIGINT NOT NULL
);
CREATE INDEX leases_by_key ON leases (fingerprint);
CREATE INDEX leases_by_player ON leases (player_id);
CREATE INDEX leases_by_earlier_part ON leases (continues);
CREATE INDEX leases_by_revision ON leases (revision);
