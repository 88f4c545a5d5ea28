-- name: job_push_put
INSERT INTO winnow_job_push (job_id, is_changed) VALUES (?, 1) ON CONFLICT (job_id) DO UPDATE SET is_changed = 1
-- name: job_pushes_of
SELECT id FROM winnow_job_push WHERE job_id IN (:ids) ORDER BY id
-- name: job_push_offer
INSERT INTO winnow_task (kind, subject_id, not_before_ms) VALUES ('push', ?, 0) ON CONFLICT (kind, subject_id) DO NOTHING

-- name: job_pushes_begin
UPDATE winnow_job_push SET is_changed = 0 WHERE id IN (:ids)
-- name: job_pushes_load
SELECT job_id, id FROM winnow_job_push WHERE id IN (:ids)
-- name: job_pushes_lock
SELECT id, is_changed FROM winnow_job_push WHERE id IN (:ids) ORDER BY id {for_update}

-- name: postings_of_job_pushes
SELECT p.source_id FROM winnow_job_push j JOIN winnow_posting p ON p.job_id = j.job_id
WHERE j.id IN (:ids) AND p.source_id > 0
  AND NOT EXISTS (SELECT 1 FROM winnow_task t WHERE t.kind = 'posting' AND t.subject_id = p.source_id)
-- An earlier parking's anomaly is used again.
-- name: posting_for_job_push
{postings_of_job_pushes} AND EXISTS (SELECT 1 FROM app_job_data WHERE app_job_data.id = p.source_id)
ORDER BY (SELECT COUNT(*) FROM winnow_anomaly a WHERE a.subject_id = p.source_id AND a.kind = 'posting' AND a.action = 'park') DESC,
  p.source_id DESC LIMIT 1
-- name: parked_postings_of_job_pushes
{postings_of_job_pushes} AND EXISTS (SELECT 1 FROM winnow_anomaly a
  WHERE a.subject_id = p.source_id AND a.kind = 'posting' AND a.action = 'park' AND a.state = 'open')
-- name: parked_job_pushes
SELECT DISTINCT t.subject_id FROM winnow_anomaly a
JOIN winnow_posting p ON p.source_id = a.subject_id JOIN winnow_job_push j ON j.job_id = p.job_id
JOIN winnow_task t ON t.kind = 'push' AND t.subject_id = j.id + :first
WHERE a.subject_id IN (:ids) AND a.kind = 'posting' AND a.action = 'park' AND t.waits_on = 'retry'
