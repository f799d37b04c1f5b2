-- +goose Up
-- A digest of each key that was forgotten lately, so that no session from before can store it again.
CREATE TABLE erasures (
    key_digest TEXT PRIMARY KEY,
    at         BIGINT NOT NULL
);
CREATE INDEX erasures_by_time ON erasures (at);

-- The matches that were counted lately, so that saving one again does not count it twice.
CREATE TABLE counted_matches (
    token TEXT PRIMARY KEY,
    at    BIGINT NOT NULL
);
