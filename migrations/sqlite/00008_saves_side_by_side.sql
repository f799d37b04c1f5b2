-- +goose Up

-- No table changes. On PostgreSQL, writers lock differently from this format on, so older programs must keep out.
SELECT 1;
