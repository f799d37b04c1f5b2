-- +goose Up
-- Restrictions and blocks can end, as bans do. 0 means never.
ALTER TABLE players ADD COLUMN restricted_until BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_restriction_end ON players (restricted_until) WHERE restricted_until > 0;
ALTER TABLE blocks ADD COLUMN until BIGINT NOT NULL DEFAULT 0;
CREATE INDEX blocks_by_end ON blocks (until) WHERE until > 0;
