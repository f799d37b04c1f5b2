-- +goose Up
-- Nodes may be running. Take a turn as a writer.
UPDATE arcade SET revision = revision + 1;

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
