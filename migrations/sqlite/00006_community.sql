-- +goose Up
-- What `admin set` has set.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A held player is off the boards until admitted. A locked name is one that a moderator chose, for name_reason.
ALTER TABLE players ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN name_locked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN name_reason TEXT NOT NULL DEFAULT '';
-- The reason that the old name was locked for, if it was.
ALTER TABLE renames ADD COLUMN old_lock TEXT NOT NULL DEFAULT '';
CREATE INDEX players_held ON players (id) WHERE held;
-- Not unique, as names that were stored before stay.
CREATE INDEX players_by_look ON players (rtrim(replace(replace(
    replace(replace(replace(replace(replace(replace(replace(lower(name),
    'i', 'l'), '1', 'l'), '0', 'o'), '2', 'z'), '5', 's'), '8', 'b'), '_', '-'), 'rn', 'm'), 'vv', 'w'), '-'));

-- A new player's first run to enter a top ten, or a held player's first run, and the network that it came from.
CREATE TABLE newcomers (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    run_id    BIGINT NOT NULL,
    network   TEXT NOT NULL,
    was_held  BOOLEAN NOT NULL,
    at        BIGINT NOT NULL
);

-- An appeal is in force while its sanction is, and open until then unless it has an answer.
CREATE TABLE appeals (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id BIGINT NOT NULL REFERENCES players (id),
    sanction  TEXT NOT NULL,
    run_id    BIGINT NOT NULL,
    text      TEXT NOT NULL,
    at        BIGINT NOT NULL,
    in_force  BOOLEAN NOT NULL DEFAULT TRUE,
    closed_by BIGINT NOT NULL DEFAULT 0, -- the log's last entry by then
    answer    TEXT NOT NULL DEFAULT ''
);
CREATE INDEX appeals_by_player ON appeals (player_id);
CREATE INDEX appeals_open ON appeals (id) WHERE in_force AND answer = '';

CREATE INDEX log_by_actor ON log (actor_id, id);
