-- The task mechanism. The queries of each kind are named in its entry in infra/work.

-- name: clock_ms
SELECT {now_ms}

-- name: due_tasks
SELECT subject_id, attempts, crashes, waits_on FROM winnow_task WHERE kind = :kind AND not_before_ms <= {now_ms}
-- name: due_order
ORDER BY not_before_ms, subject_id LIMIT :count {skip_locked}
-- name: task_due
{due_tasks} {due_order}
-- name: task_due_between
SELECT subject_id FROM winnow_task
WHERE kind = :kind AND subject_id BETWEEN :first AND :last AND not_before_ms <= {now_ms} ORDER BY subject_id

-- name: pending_tasks
SELECT subject_id FROM winnow_task
WHERE kind = :kind AND (waits_on IS NULL OR waits_on NOT IN ('retry', 'name'))
-- name: task_pending
{pending_tasks} LIMIT 1
-- name: task_pending_beyond
{pending_tasks} LIMIT 1 OFFSET :count

-- name: task_take
UPDATE winnow_task SET owner = :owner, token = :token, not_before_ms = NULL, waits_on = NULL
WHERE kind = :kind AND subject_id IN (:ids)

-- name: task_reserve
UPDATE winnow_task SET not_before_ms = {now_ms} + 5000, waits_on = 'room' WHERE kind = :kind AND subject_id IN (:ids)
-- name: task_unreserve
UPDATE winnow_task SET not_before_ms = 0, waits_on = NULL
WHERE kind = :kind AND subject_id IN (:ids) AND waits_on = 'room'

-- name: task_put
INSERT INTO winnow_task (kind, subject_id, owner, token, not_before_ms) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (kind, subject_id) DO UPDATE SET
  owner = excluded.owner, token = excluded.token, not_before_ms = excluded.not_before_ms,
  attempts = 0, crashes = 0, waits_on = NULL, last_error = NULL

-- name: task_tokens
SELECT subject_id, token FROM winnow_task WHERE kind = :kind AND subject_id IN (:ids)
ORDER BY subject_id {for_update}

-- name: task_end
DELETE FROM winnow_task WHERE kind = :kind AND subject_id IN (:ids)

-- Reaching an outcome clears a row of the crashes around it.
-- name: task_defer
UPDATE winnow_task
SET owner = NULL, token = NULL, crashes = 0, not_before_ms = {now_ms} + :wait_ms, waits_on = :waits_on,
  last_error = COALESCE(:reason, last_error)
WHERE kind = :kind AND subject_id IN (:ids)

-- name: task_release
UPDATE winnow_task SET owner = NULL, token = NULL, crashes = crashes + :crashes, not_before_ms = 0
WHERE kind = :kind AND subject_id IN (:ids)

-- name: task_fail
UPDATE winnow_task
SET owner = NULL, token = NULL, attempts = attempts + 1, crashes = :crashes,
  not_before_ms = {now_ms} + :wait_ms, waits_on = :waits_on, last_error = :reason
WHERE kind = :kind AND subject_id = :id

-- name: task_wake
UPDATE winnow_task SET not_before_ms = 0, waits_on = NULL
WHERE kind = :kind AND not_before_ms IS NULL AND waits_on = :waits_on

-- name: task_set_aside
SELECT subject_id FROM winnow_task WHERE kind = :kind AND not_before_ms > {now_ms} AND waits_on IN (:names)
  AND (:all = 1 OR subject_id IN (:ids))
ORDER BY subject_id LIMIT :count
-- name: task_recall
UPDATE winnow_task SET not_before_ms = 0 WHERE kind = :kind AND subject_id IN (:ids) AND waits_on IN (:names)

-- name: task_owned
SELECT kind, subject_id, attempts, crashes FROM winnow_task
WHERE owner = :owner AND (:any_token = 1 OR token IN (:tokens))
ORDER BY kind, subject_id {for_update}

-- name: task_parked
SELECT subject_id FROM winnow_task
WHERE kind = :kind AND not_before_ms IS NULL AND waits_on = 'retry' AND (:all = 1 OR subject_id IN (:ids))
ORDER BY subject_id LIMIT :count {for_update}

-- name: task_revive
UPDATE winnow_task SET attempts = 0, crashes = 0, not_before_ms = 0, waits_on = NULL
WHERE kind = :kind AND subject_id IN (:ids)

-- name: node_beat
INSERT INTO winnow_node (id, host, process_space, pid, name, address, pause, heartbeat_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, {now_ms})
ON CONFLICT (id) DO UPDATE SET heartbeat_ms = excluded.heartbeat_ms, pause = excluded.pause

-- name: node_all
SELECT id, host, process_space, pid, {now_ms} - heartbeat_ms, name, address, pause
FROM winnow_node ORDER BY id

-- name: node_forget
DELETE FROM winnow_node WHERE id = :id

-- name: node_forget_if_silent
{node_forget} AND {now_ms} - heartbeat_ms >= :silence_ms

-- name: node_count
SELECT COUNT(*) FROM winnow_node WHERE id = :id

-- name: node_unknown_owners
SELECT DISTINCT owner FROM winnow_task WHERE owner > 0 AND owner NOT IN (SELECT id FROM winnow_node)

-- name: counter_create
INSERT INTO winnow_counter (name, next_value) VALUES (?, 1) ON CONFLICT (name) DO NOTHING
-- name: counter_read
SELECT next_value FROM winnow_counter WHERE name = :name
-- name: counter_lock
{counter_read} {for_update}
-- name: counter_share
{counter_read} {for_share}
-- name: counter_set
UPDATE winnow_counter SET next_value = :value WHERE name = :name

-- name: highest_business_ids
SELECT MAX(bg_job.id) FROM bg_job WHERE bg_job.id <= {max_id}
UNION ALL SELECT MAX(bg_company.id) FROM bg_company WHERE bg_company.id <= {max_id}
UNION ALL SELECT MAX(bg_job_region_relation.id) FROM bg_job_region_relation WHERE bg_job_region_relation.id <= {max_id}
UNION ALL SELECT MAX(bg_job_skill_tag_relation.id) FROM bg_job_skill_tag_relation WHERE bg_job_skill_tag_relation.id <= {max_id}
