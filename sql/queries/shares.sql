-- name: share_put
INSERT INTO winnow_quota_share (node_id, endpoint, want, held, renewed_ms) VALUES (?, ?, ?, ?, {now_ms})
ON CONFLICT (node_id, endpoint) DO UPDATE SET
  want = excluded.want, held = excluded.held, renewed_ms = excluded.renewed_ms

-- name: share_drop
DELETE FROM winnow_quota_share WHERE node_id = :node AND endpoint NOT IN (:kept)

-- name: share_others
SELECT endpoint, want, held FROM winnow_quota_share WHERE node_id <> :node AND renewed_ms > {now_ms} - :lease_ms

-- name: hold_put
INSERT INTO winnow_budget_hold (node_id, day, money, tokens, in_use, renewed_ms) VALUES (?, ?, ?, ?, ?, {now_ms})
ON CONFLICT (node_id) DO UPDATE SET day = excluded.day, money = excluded.money, tokens = excluded.tokens,
  in_use = excluded.in_use, renewed_ms = excluded.renewed_ms

-- name: hold_drop
DELETE FROM winnow_budget_hold WHERE node_id = :node

-- name: hold_others
SELECT money, tokens, in_use, {now_ms} - renewed_ms FROM winnow_budget_hold WHERE node_id <> :node AND day = :day

-- name: share_abandoned
SELECT node_id FROM winnow_quota_share WHERE renewed_ms < {now_ms} - :age_ms
UNION SELECT node_id FROM winnow_budget_hold WHERE renewed_ms < {now_ms} - :age_ms
