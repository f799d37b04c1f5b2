-- +goose Up
-- Nodes may be running. Take a turn as a writer, and lock in the order that their reads do.
UPDATE arcade SET revision = revision + 1;
LOCK TABLE renames, players, blocks;

-- Restrictions and blocks can end, as bans do. 0 means never.
ALTER TABLE players ADD COLUMN restricted_until BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_restriction_end ON players (restricted_until) WHERE restricted_until > 0;
ALTER TABLE blocks ADD COLUMN until BIGINT NOT NULL DEFAULT 0;
CREATE INDEX blocks_by_end ON blocks (until) WHERE until > 0;

-- lower() follows a column's collation, and in Turkish the lower case of I is not i.
DROP INDEX players_by_name;
ALTER TABLE players ALTER COLUMN name TYPE TEXT COLLATE "C";
ALTER TABLE renames ALTER COLUMN old_name TYPE TEXT COLLATE "C";

-- Such a locale let in both IRIS and iris. The first keeps the name, and a later one is renamed, on record.
-- +goose StatementBegin
DO $$
DECLARE
    twin  RECORD;
    fresh TEXT COLLATE "C";
    entry BIGINT;
    n     INTEGER;
BEGIN
    FOR twin IN SELECT id, name FROM (
        SELECT id, name, row_number() OVER (PARTITION BY lower(name) ORDER BY id) AS place
        FROM players WHERE name IS NOT NULL) named WHERE place > 1 ORDER BY id
    LOOP
        n := 1;
        LOOP
            n := n + 1;
            fresh := left(twin.name, 15 - length(n::TEXT)) || '-' || n;
            EXIT WHEN NOT EXISTS (SELECT FROM players WHERE lower(name) = lower(fresh));
        END LOOP;
        UPDATE players SET name = fresh WHERE id = twin.id;
        INSERT INTO log (at, actor_id, action, player_id, run_id, subject, reason, until)
            VALUES (extract(epoch FROM now()) * 1000, 0, 'rename', twin.id, 0, '',
                    'another player had the name in another letter case', 0)
            RETURNING id INTO entry;
        INSERT INTO renames (log_id, player_id, old_name, new_name) VALUES (entry, twin.id, twin.name, fresh);
    END LOOP;
END $$;
-- +goose StatementEnd
CREATE UNIQUE INDEX players_by_name ON players (lower(name));
