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
