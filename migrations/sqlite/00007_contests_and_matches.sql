-- +goose Up
-- Boards of days and weeks used to expire, and are now kept. All are made again from the runs.
DELETE FROM bests WHERE board_id IN (SELECT id FROM boards WHERE starts > 0);
DELETE FROM score_counts WHERE board_id IN (SELECT id FROM boards WHERE starts > 0);
DELETE FROM boards WHERE starts > 0;
CREATE TABLE day_bests AS SELECT player_id, mode, day, score, at, id FROM (
    SELECT player_id, mode, CAST(day AS BIGINT) AS day, score, at, r.id,
        row_number() OVER (PARTITION BY player_id, mode, day ORDER BY score DESC, at, r.id) AS nth
    FROM runs r JOIN players p ON p.id = player_id
    WHERE hidden_for = '' AND NOT withdrawn AND ban_reason = '' AND restriction = '' AND NOT held
) ranked WHERE nth = 1;
CREATE TABLE past_bests AS
    SELECT player_id, mode, day * 86400000 AS starts, (day + 1) * 86400000 AS ends, score, at, id FROM day_bests
    UNION ALL SELECT player_id, mode, monday * 86400000, (monday + 7) * 86400000, score, at, id FROM (
        SELECT player_id, mode, day - (day + 3) % 7 AS monday, score, at, id,
            row_number() OVER (PARTITION BY player_id, mode, day - (day + 3) % 7 ORDER BY score DESC, at, id) AS nth
        FROM day_bests
    ) ranked WHERE nth = 1;
INSERT INTO boards (mode, starts, ends, ordering, version)
    SELECT mode, starts, ends, 'score', MAX(id) FROM past_bests GROUP BY mode, starts, ends;
INSERT INTO bests (player_id, board_id, score, at, run_id)
    SELECT player_id, boards.id, score, at, past_bests.id FROM past_bests JOIN boards USING (mode, starts, ends)
    ORDER BY player_id, boards.id;
INSERT INTO score_counts (board_id, score, players) SELECT board_id, score, COUNT(*) FROM bests
    WHERE board_id IN (SELECT id FROM boards WHERE starts > 0) GROUP BY board_id, score;
DROP TABLE day_bests;
DROP TABLE past_bests;

-- ms is the game time of a run that is ranked by it. Such a run's score in bests and score_counts is minus that.
ALTER TABLE runs ADD COLUMN ms INTEGER NOT NULL DEFAULT 0;
-- The contest that a run was begun through, or 0.
ALTER TABLE runs ADD COLUMN contest_id BIGINT NOT NULL DEFAULT 0;

CREATE TABLE contests (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT NOT NULL,
    mode      TEXT NOT NULL,
    starts    BIGINT NOT NULL,
    ends      BIGINT NOT NULL,
    cancelled BOOLEAN NOT NULL DEFAULT FALSE,
    announced BOOLEAN NOT NULL DEFAULT FALSE -- once a node has taken it on itself to tell of the result
);
CREATE UNIQUE INDEX contests_by_name ON contests (lower(name));
CREATE INDEX contests_by_end ON contests (ends);

CREATE TABLE matches (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    token    TEXT NOT NULL UNIQUE,
    at       BIGINT NOT NULL,
    public   BOOLEAN NOT NULL,
    void_for TEXT NOT NULL DEFAULT '',
    record   BLOB NOT NULL
);

-- A seat has a player, or else a name that stands in. If the match rated them, it added gain to their mu,
-- and took narrowing from their sigma.
CREATE TABLE seats (
    match_id  BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    player_id BIGINT NOT NULL,
    stand_in  TEXT NOT NULL,
    place     INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    kills     INTEGER NOT NULL,
    rated     BOOLEAN NOT NULL DEFAULT FALSE,
    gain      DOUBLE PRECISION NOT NULL DEFAULT 0,
    narrowing DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_player ON seats (player_id, match_id);

CREATE TABLE ratings (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    mu        DOUBLE PRECISION NOT NULL,
    sigma     DOUBLE PRECISION NOT NULL,
    rated     INTEGER NOT NULL
);
CREATE INDEX ratings_by_rank ON ratings ((mu - 3 * sigma));

CREATE TABLE match_reports (
    match_id    BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    reporter_id BIGINT NOT NULL REFERENCES players (id),
    reason      TEXT NOT NULL,
    at          BIGINT NOT NULL,
    pending     BOOLEAN NOT NULL DEFAULT TRUE,
    PRIMARY KEY (match_id, reporter_id)
);
CREATE INDEX match_reports_by_reporter ON match_reports (reporter_id, at);
CREATE INDEX match_reports_pending ON match_reports (match_id) WHERE pending;

-- The most that a player's snake has measured in the shared world.
ALTER TABLE players ADD COLUMN longest INTEGER NOT NULL DEFAULT 0;
