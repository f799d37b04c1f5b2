package db

import (
	"fmt"
	"strings"
)

// In a crowd, the regular has a run in every 50, and is in good standing. The bot has one in 25, and is banned.
const regular, bot PlayerID = 1, 2

// crowd returns the statements that fill a database of format 1 with a year of play, up to noon. For every 1,000 runs,
// of 1 KB each, there are 100 players and 50 log entries. A run in 100 is hidden, one withdrawn, and two are queued.
// A player in 100 is banned and one restricted. Scores fall away steeply, only the bot's pass 300, and nobody has
// played wrap for half a year.
func crowd(runs int) []string {
	const year = 365 * secondsPerDay * 1000
	numbers := strings.NewReplacer(
		"{runs}", fmt.Sprint(runs), "{players}", fmt.Sprint(runs/10), "{entries}", fmt.Sprint(runs/20),
		"{now}", fmt.Sprint(millis(noon)), "{start}", fmt.Sprint(millis(noon)-year), "{gap}", fmt.Sprint(year/runs),
		"{oldest}", fmt.Sprint(DayOf(noon)-8), "{text}", "'"+strings.Repeat("x", 450)+"'",
	)
	// a and b are unrelated to each other, and spread evenly.
	upTo := func(last string) string {
		return `WITH RECURSIVE counter(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM counter
			WHERE i < ` + last + `), n AS (SELECT i, i * i % 1000003 * 7919 % 1000003 AS a,
			i * i % 999983 * 104729 % 999983 AS b FROM counter) `
	}
	bests := func(span, since string) string {
		return `INSERT INTO bests SELECT player_id, mode, span, score, at, id FROM (SELECT player_id, mode, score, at,
			r.id, ` + span + ` AS span, row_number() OVER (PARTITION BY player_id, mode, ` + span + `
			ORDER BY score DESC, r.id) AS place FROM runs r JOIN players p ON p.id = player_id WHERE day >= ` + since + `
			AND hidden_for = '' AND NOT withdrawn AND ban_reason = '' AND restriction = '') ranked WHERE place = 1`
	}
	statements := []string{
		upTo("{players}") + `INSERT INTO players (name, created_at, ban_reason, restriction)
			SELECT 'viper-' || a || '-' || i, {start}, CASE WHEN i % 100 = 2 THEN 'a bot' ELSE '' END,
			CASE WHEN i % 100 = 3 THEN 'a bot' ELSE '' END FROM n`,
		`INSERT INTO player_keys (fingerprint, player_id, added_at)
			SELECT 'SHA256:' || substr(name || {text}, 1, 43), id, created_at FROM players`,
		`INSERT INTO addresses SELECT id, '192.0.2.' || (id % 256), {now} - id % 721 * 3600 * 1000
			FROM players WHERE id % 4 = 0`,
		upTo("{runs}") + `INSERT INTO runs (token, player_id, mode, score, ending, day, at, took_first, withdrawn,
			hidden_for, review, flags, record, evidence)
			SELECT a || '-' || b || '-' || i,
			CASE WHEN i % 50 = 0 THEN 1 WHEN i % 25 = 1 THEN 2 ELSE 1 + a % {players} END,
			CASE WHEN b % 7 = 0 THEN 'daily' WHEN b % 7 = 1 THEN 'turbo'
				WHEN b % 7 = 2 AND i < {runs} / 2 THEN 'wrap' ELSE 'classic' END,
			CASE WHEN i % 25 = 1 THEN 301 + b % 97 ELSE 1 + b % 20 + 28000 / (100 + b % 9973) END, 'wall',
			({start} + i * {gap}) / 86400000, {start} + i * {gap}, a % 500 = 0, a % 101 = 0,
			CASE WHEN b % 103 = 0 THEN 'a bot' ELSE '' END, CASE WHEN a % 53 = 0 THEN 'queued' ELSE 'none' END,
			'[]', {text}, {text} FROM n`,
		bests("day - day", "0"),
		bests("day", "{oldest}"),
		bests("(day + 3) % 7 - day", "{oldest} - ({oldest} + 3) % 7"),
		`INSERT INTO score_counts SELECT span, mode, score, COUNT(*) FROM bests GROUP BY span, mode, score`,
		`INSERT INTO reports SELECT id, 1 + id % 100, 'too smooth', at FROM runs WHERE review = 'queued'`,
		upTo("{entries}") + `INSERT INTO log (at, actor_id, action, player_id, run_id, subject, reason, until)
			SELECT {start} + i, 1, 'hide', CASE WHEN i % 10 = 0 THEN 2 ELSE 1 + a % {players} END, i, '', 'a bot', 0
			FROM n`,
		startArcade,
	}
	for i, statement := range statements {
		statements[i] = numbers.Replace(statement)
	}
	return statements
}
