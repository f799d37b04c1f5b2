-- A log entry names its match or its appeal by ID, as it does its run. Both were text in the subject.
ALTER TABLE log ADD COLUMN match_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE log ADD COLUMN appeal_id BIGINT NOT NULL DEFAULT 0;
DROP INDEX log_of_voids;
-- The log is append-only, so its guard is lifted for these two updates, which change no entry's meaning.
ALTER TABLE log DISABLE TRIGGER log_is_append_only;
UPDATE log SET match_id = CAST(replace(subject, 'match ', '') AS BIGINT), subject = ''
    WHERE action IN ('dismiss', 'void', 'unvoid');
UPDATE log SET appeal_id = CAST(replace(subject, 'appeal ', '') AS BIGINT), subject = ''
    WHERE action = 'answer' AND subject <> '';
ALTER TABLE log ENABLE TRIGGER log_is_append_only;
CREATE INDEX log_of_voids ON log (match_id) WHERE action IN ('void', 'unvoid');

-- Every log entry gets a row in log_links. Entries from before format 4 had none: those that are on runs, and alike
-- to the millisecond, were one action.
INSERT INTO log_links (log_id, first_id, undoes, was_review)
    SELECT id, CASE WHEN run_id = 0 THEN id
        ELSE MIN(id) OVER (PARTITION BY at, actor_id, action, reason, run_id = 0) END, 0, ''
    FROM log WHERE NOT EXISTS (SELECT 1 FROM log_links WHERE log_id = log.id);

-- Entries have the same topic if they do an action or its opposite to the same target. A topic is only ever compared.
-- It is empty for an action that cannot be undone.
ALTER TABLE log_links ADD COLUMN topic TEXT NOT NULL DEFAULT '';
WITH kinds (action, kind) AS (VALUES
    ('hide', 'hide'), ('restore', 'hide'),
    ('approve', 'approve'), ('reopen', 'approve'),
    ('ban', 'ban'), ('unban', 'ban'),
    ('restrict', 'restrict'), ('unrestrict', 'restrict'),
    ('grant', 'grant'), ('revoke', 'grant'),
    ('hold', 'hold'), ('admit', 'hold'),
    ('lock', 'lock'), ('unlock', 'lock'),
    ('block', 'block'), ('unblock', 'block'),
    ('void', 'void'), ('unvoid', 'void'),
    ('sweep', 'sweep'), ('unsweep', 'sweep'),
    ('rename', 'rename'),
    ('set', 'set'))
UPDATE log_links SET topic = kinds.kind || ' ' || CASE
        WHEN l.run_id <> 0 THEN CAST(COALESCE(part.first_id, l.run_id) AS TEXT)
        WHEN l.match_id <> 0 THEN CAST(l.match_id AS TEXT)
        WHEN l.player_id <> 0 THEN CAST(l.player_id AS TEXT)
        ELSE l.subject END
    FROM log l JOIN kinds ON kinds.action = l.action LEFT JOIN run_parts part ON part.run_id = l.run_id
    WHERE l.id = log_links.log_id;
CREATE INDEX log_links_by_topic ON log_links (topic, log_id);

-- An entry replaces the one of its topic that was in effect, or 0. That is never an undo: after an undo, what is in
-- effect is whatever was before the entry that it undid.
ALTER TABLE log_links ADD COLUMN replaces BIGINT NOT NULL DEFAULT 0;
WITH RECURSIVE candidates (log_id, candidate) AS (
    SELECT log_id, (SELECT MAX(log_id) FROM log_links WHERE topic = k.topic AND log_id < k.log_id)
        FROM log_links k WHERE topic <> ''
    UNION ALL
    SELECT c.log_id, (SELECT MAX(log_id) FROM log_links WHERE topic = k.topic AND log_id < k.undoes)
        FROM candidates c JOIN log_links k ON k.log_id = c.candidate WHERE k.undoes <> 0)
UPDATE log_links SET replaces = c.candidate
    FROM candidates c JOIN log_links k ON k.log_id = c.candidate
    WHERE c.log_id = log_links.log_id AND k.undoes = 0;
