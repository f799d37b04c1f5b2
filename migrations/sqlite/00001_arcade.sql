-- +goose Up
-- Times are milliseconds since 1970, and days are UTC days since 1970.

-- One row. Every write raises revision, which is how nodes notice changes.
CREATE TABLE arcade (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    secret    BLOB NOT NULL,
    revision  BIGINT NOT NULL DEFAULT 0,
    roll_call BIGINT NOT NULL DEFAULT 0
);

-- A forgotten or merged player keeps a row without a name, for the log.
CREATE TABLE players (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    name         TEXT,
    created_at   BIGINT NOT NULL,
    moderator    BOOLEAN NOT NULL DEFAULT FALSE,
    ban_reason   TEXT NOT NULL DEFAULT '',
    banned_until BIGINT NOT NULL DEFAULT 0,
    restriction  TEXT NOT NULL DEFAULT '',
    settings     TEXT NOT NULL DEFAULT '',
    matches      INTEGER NOT NULL DEFAULT 0,
    wins         INTEGER NOT NULL DEFAULT 0,
    merged_into  BIGINT
);
CREATE UNIQUE INDEX players_by_name ON players (lower(name));
CREATE INDEX players_by_ban_end ON players (banned_until) WHERE banned_until > 0;
CREATE INDEX players_by_merge ON players (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player_id   BIGINT NOT NULL REFERENCES players (id),
    added_at    BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX keys_by_player ON player_keys (player_id);

CREATE TABLE link_codes (
    player_id  BIGINT PRIMARY KEY REFERENCES players (id),
    digest     TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE addresses (
    player_id BIGINT NOT NULL REFERENCES players (id),
    address   TEXT NOT NULL,
    seen_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, address)
) WITHOUT ROWID;
CREATE INDEX addresses_by_age ON addresses (seen_at);

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    token      TEXT NOT NULL UNIQUE,
    player_id  BIGINT NOT NULL REFERENCES players (id),
    mode       TEXT NOT NULL,
    score      INTEGER NOT NULL,
    ending     TEXT NOT NULL,
    day        INTEGER NOT NULL,
    at         BIGINT NOT NULL,
    took_first BOOLEAN NOT NULL DEFAULT FALSE,
    withdrawn  BOOLEAN NOT NULL DEFAULT FALSE,
    hidden_for TEXT NOT NULL DEFAULT '',
    review     TEXT NOT NULL CHECK (review IN ('none', 'queued', 'approved')),
    flags      TEXT NOT NULL,
    record     TEXT NOT NULL,
    evidence   TEXT NOT NULL
);
CREATE INDEX runs_by_player ON runs (player_id, id);
CREATE INDEX runs_queued ON runs (id) WHERE review = 'queued';
CREATE INDEX runs_that_took_first ON runs (id) WHERE took_first;

-- The boards, derived from runs: each listed player's best in a mode and span.
-- A span is 0 for all time, a day, or minus the day that starts a week.
CREATE TABLE bests (
    player_id BIGINT NOT NULL REFERENCES players (id),
    mode      TEXT NOT NULL,
    span      INTEGER NOT NULL,
    score     INTEGER NOT NULL,
    at        BIGINT NOT NULL,
    run_id    BIGINT NOT NULL,
    PRIMARY KEY (player_id, mode, span)
) WITHOUT ROWID;
CREATE INDEX bests_by_rank ON bests (span, mode, score DESC, at, run_id);

-- A rank is a sum over these few hundred rows, however many players there are.
CREATE TABLE score_counts (
    span    INTEGER NOT NULL,
    mode    TEXT NOT NULL,
    score   INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (span, mode, score)
) WITHOUT ROWID;

CREATE TABLE reports (
    run_id      BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    reporter_id BIGINT NOT NULL REFERENCES players (id),
    reason      TEXT NOT NULL,
    at          BIGINT NOT NULL,
    PRIMARY KEY (run_id, reporter_id)
) WITHOUT ROWID;
CREATE INDEX reports_by_reporter ON reports (reporter_id, at);

CREATE TABLE blocks (
    cidr   TEXT PRIMARY KEY,
    reason TEXT NOT NULL,
    at     BIGINT NOT NULL
);

-- An ID of 0 means none; an actor of 0 is the operator.
CREATE TABLE log (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    at        BIGINT NOT NULL,
    actor_id  BIGINT NOT NULL,
    action    TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    run_id    BIGINT NOT NULL,
    subject   TEXT NOT NULL,
    reason    TEXT NOT NULL,
    until     BIGINT NOT NULL
);
CREATE INDEX log_by_player ON log (player_id, id);

-- The names in a rename are kept apart from the log, so that they can be erased.
CREATE TABLE renames (
    log_id    BIGINT PRIMARY KEY REFERENCES log (id),
    player_id BIGINT NOT NULL REFERENCES players (id),
    old_name  TEXT NOT NULL,
    new_name  TEXT NOT NULL
);

-- Running servers, each with its answer to the latest roll call.
CREATE TABLE nodes (
    id        TEXT PRIMARY KEY,
    roll_call BIGINT NOT NULL,
    visitors  TEXT NOT NULL
);

-- +goose StatementBegin
CREATE TRIGGER log_is_never_changed BEFORE UPDATE ON log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
-- +goose StatementEnd
-- +goose StatementBegin
CREATE TRIGGER log_is_never_cut BEFORE DELETE ON log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
-- +goose StatementEnd
