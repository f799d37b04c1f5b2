-- Which player each member of a closed arcade is. digest is the SHA-256 of their principal, or of their line's comment.
-- named is true if that also gave the player's name.
CREATE TABLE member_identities (
    digest    TEXT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players (id),
    named     BOOLEAN NOT NULL
);
CREATE INDEX member_identities_by_player ON member_identities (player_id);

-- True of a key that came to its player with a member's certificate.
ALTER TABLE player_keys ADD COLUMN certified BOOLEAN NOT NULL DEFAULT FALSE;

-- The name of the contest that a match was the final of, or empty.
ALTER TABLE matches ADD COLUMN final_of TEXT NOT NULL DEFAULT '';
