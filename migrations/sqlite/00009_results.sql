-- +goose Up
DROP TABLE counted_matches;

-- Ratings and tallies now follow from the matches. What a tally holds beyond those is from before they were kept.
-- A seat was counted if another player had one, unless it came first only because the others left.
-- The seat of every player with a key has the stand-in 'unlisted'. Two seats of one player were counted if they
-- were two players' then, and have been linked since.
CREATE TABLE counted AS SELECT player_id, COUNT(*) AS played,
        COUNT(*) FILTER (WHERE place = 1 AND NOT EXISTS
            (SELECT 1 FROM seats o WHERE o.match_id = s.match_id AND o.seat <> s.seat AND o.place = 1)) AS won
    FROM seats s
    WHERE EXISTS (SELECT 1 FROM seats o WHERE o.match_id = s.match_id AND o.seat <> s.seat AND o.stand_in = 'unlisted'
        AND (o.player_id <> s.player_id OR EXISTS (SELECT 1 FROM players WHERE merged_into = s.player_id)))
    AND NOT (place = 1 AND wins = 0 AND EXISTS (SELECT 1 FROM seats o WHERE o.match_id = s.match_id AND o.place > 1))
    GROUP BY player_id;
UPDATE players SET matches = CASE WHEN matches > played THEN matches - played ELSE 0 END,
    wins = CASE WHEN wins > won THEN wins - won ELSE 0 END FROM counted WHERE player_id = players.id;
DROP TABLE counted;
ALTER TABLE players RENAME COLUMN matches TO earlier_matches;
ALTER TABLE players RENAME COLUMN wins TO earlier_wins;

-- A forgotten player's seats now keep their number, so that they count for the opponents. Those who were forgotten
-- before cannot be told apart, so each seat gets a player of its own. A public match that rated nobody stays as it is.
-- For a moment, created_at says which seat a new player is for.
INSERT INTO players (created_at) SELECT -(match_id * 100 + seat) FROM seats s JOIN matches m ON m.id = match_id
    WHERE player_id = 0 AND stand_in = 'unlisted'
    AND (NOT public OR EXISTS (SELECT 1 FROM seats o WHERE o.match_id = s.match_id AND o.narrowing <> 0))
    ORDER BY match_id, seat;
UPDATE seats SET player_id = p.id FROM players p
    WHERE p.created_at < 0 AND p.name IS NULL AND match_id = -p.created_at / 100 AND seat = -p.created_at % 100;
UPDATE players SET created_at = 0 WHERE created_at < 0 AND name IS NULL;

DROP TABLE ratings;
ALTER TABLE seats DROP COLUMN rated;
ALTER TABLE seats DROP COLUMN gain;
ALTER TABLE seats DROP COLUMN narrowing;
-- It changes whenever matches that are already stored come to count differently.
ALTER TABLE arcade ADD COLUMN ratings_version BIGINT NOT NULL DEFAULT 0;
CREATE INDEX log_of_voids ON log (subject) WHERE action IN ('void', 'unvoid');

-- A newcomer is noticed by a run, by a public match, or by both. An ID of 0 is none.
ALTER TABLE newcomers ADD COLUMN match_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE newcomers ADD COLUMN dismissed BOOLEAN NOT NULL DEFAULT FALSE;

-- The players whose places on the boards are still to be worked out again.
CREATE TABLE relists (
    player_id BIGINT PRIMARY KEY REFERENCES players (id)
);
-- A resumed run no longer counts for a day or a week that it was carried into.
INSERT INTO relists (player_id) SELECT DISTINCT r.player_id
    FROM run_parts CROSS JOIN runs r CROSS JOIN runs began
    WHERE r.id = run_id AND began.id = first_id AND began.day <> r.day;

-- A node has saved all its runs of the contests that had ended by then. Any that is registered now has crashed.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN saved_until BIGINT NOT NULL DEFAULT 0;

-- What was last announced of a board's first place, and of a contest's winners. The runs are a JSON array of IDs.
ALTER TABLE boards ADD COLUMN told_runs TEXT NOT NULL DEFAULT '[]';
ALTER TABLE boards ADD COLUMN told_points INTEGER NOT NULL DEFAULT 0;
UPDATE boards SET told_points = COALESCE((SELECT MAX(score) FROM bests WHERE board_id = boards.id), 0);
UPDATE boards SET told_runs = '[' || COALESCE((SELECT string_agg(CAST(run_id AS TEXT), ',' ORDER BY run_id) FROM bests
    WHERE board_id = boards.id AND score = told_points), '') || ']';
-- A result used to be announced within a day or never.
UPDATE contests SET announced = TRUE WHERE ends < (unixepoch() - 86400) * 1000;
ALTER TABLE contests ADD COLUMN told_runs TEXT NOT NULL DEFAULT '[]';
UPDATE contests SET told_runs = b.told_runs
    FROM boards b WHERE announced AND NOT cancelled AND b.mode = contests.mode || ' contest ' || contests.id;

-- A contest that was cancelled before its start is gone, and its name is free.
DELETE FROM contests WHERE cancelled AND ends < starts;
CREATE INDEX runs_by_contest ON runs (contest_id, id) WHERE contest_id <> 0;
