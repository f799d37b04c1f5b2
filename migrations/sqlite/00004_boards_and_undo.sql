-- +goose Up
-- A leaderboard: the runs of a mode from starts until just before ends, and how they are ordered.
-- Its version changes with anything that it shows.
CREATE TABLE boards (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    mode     TEXT NOT NULL,
    starts   BIGINT NOT NULL,
    ends     BIGINT NOT NULL,
    ordering TEXT NOT NULL,
    version  BIGINT NOT NULL,
    UNIQUE (mode, starts, ends)
);

-- A span was 0 for all time, a day, or minus the day that starts a week.
CREATE TABLE spans AS SELECT row_number() OVER (ORDER BY mode, span) AS board_id, mode, span
    FROM (SELECT DISTINCT span, mode FROM bests) used;
INSERT INTO boards (id, mode, starts, ends, ordering, version)
    SELECT board_id, mode, abs(span) * 86400000,
        CASE WHEN span = 0 THEN 9223372036854775807 WHEN span > 0 THEN (span + 1) * 86400000
            ELSE (7 - span) * 86400000 END, 'score', board_id
    FROM spans;

-- Derived from runs: each listed player's best on a board.
DROP INDEX bests_by_rank;
ALTER TABLE bests RENAME TO bests_by_span;
CREATE TABLE bests (
    player_id BIGINT NOT NULL REFERENCES players (id),
    board_id  BIGINT NOT NULL REFERENCES boards (id) ON DELETE CASCADE,
    score     INTEGER NOT NULL,
    at        BIGINT NOT NULL,
    run_id    BIGINT NOT NULL,
    PRIMARY KEY (player_id, board_id)
) WITHOUT ROWID;
INSERT INTO bests SELECT player_id, board_id, score, at, run_id FROM bests_by_span CROSS JOIN spans USING (mode, span);
CREATE INDEX bests_by_rank ON bests (board_id, score DESC, at, run_id);
DROP TABLE bests_by_span;
DROP TABLE spans;

-- A rank is a sum over these few hundred rows, however many players there are.
DROP TABLE score_counts;
CREATE TABLE score_counts (
    board_id BIGINT NOT NULL REFERENCES boards (id) ON DELETE CASCADE,
    score    INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (board_id, score)
) WITHOUT ROWID;
INSERT INTO score_counts SELECT board_id, score, COUNT(*) FROM bests GROUP BY board_id, score;

-- Each of these holds what listings filter by, so that a run which does not match is never read.
DROP INDEX runs_by_player;
DROP INDEX runs_queued;
CREATE INDEX runs_by_player ON runs (player_id, id, mode, score, withdrawn, hidden_for, review, day);
CREATE INDEX runs_by_block ON runs ((id / 8192), mode, score, player_id, withdrawn, hidden_for);
CREATE INDEX runs_queued ON runs (id, mode, score, player_id) WHERE review = 'queued';
CREATE INDEX runs_hidden ON runs (id, mode, score, player_id) WHERE hidden_for <> '';
CREATE INDEX runs_withdrawn ON runs (id, mode, score, player_id) WHERE withdrawn;
CREATE INDEX players_banned ON players (id) WHERE ban_reason <> '';
CREATE INDEX players_restricted ON players (id) WHERE restriction <> '';

-- An older server that is starting just now fails to register, and so exits before anyone plays on it.
ALTER TABLE nodes RENAME COLUMN visitors TO answer;

-- What an undo must know of a log entry, beyond the log. Entries from older programs have no row.
CREATE TABLE log_links (
    log_id     BIGINT PRIMARY KEY REFERENCES log (id),
    first_id   BIGINT NOT NULL, -- the first entry of the same action
    undoes     BIGINT NOT NULL, -- the entry that this one took back, or 0
    was_review TEXT NOT NULL    -- its run's review before it, if it has a run
);
CREATE INDEX log_links_by_first ON log_links (first_id);
CREATE INDEX log_links_by_undone ON log_links (undoes);
CREATE INDEX log_by_run ON log (run_id, id);
