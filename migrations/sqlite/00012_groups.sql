-- closed_for is a moderator's reason, and is empty for a group that is open.
CREATE TABLE player_groups (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    code       TEXT NOT NULL UNIQUE,
    closed_for TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX groups_by_name ON player_groups (lower(name));
CREATE INDEX groups_by_look ON player_groups (rtrim(replace(replace(
    replace(replace(replace(replace(replace(replace(replace(lower(name),
    'i', 'l'), '1', 'l'), '0', 'o'), '2', 'z'), '5', 's'), '8', 'b'), '_', '-'), 'rn', 'm'), 'vv', 'w'), '-'));

-- The IDs give the order of joining, from which a group's owner follows.
CREATE TABLE memberships (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id  BIGINT NOT NULL REFERENCES player_groups (id) ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players (id),
    UNIQUE (player_id, group_id)
);
CREATE INDEX memberships_by_group ON memberships (group_id, id, player_id);

-- The group that an entry is about, and any name that it gave that group. A player's names are in the table renames, so
-- that they can be erased.
ALTER TABLE log ADD COLUMN group_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE log ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
CREATE INDEX log_of_groups ON log (group_id) WHERE group_id <> 0;
