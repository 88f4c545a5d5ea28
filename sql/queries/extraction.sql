-- name: extraction_in_scope
AND (:everything = 1 OR (SELECT r.origin_id + 0 FROM winnow_record r WHERE r.id = winnow_task.subject_id) IN (:origins))
-- name: extraction_due
{due_tasks} {extraction_in_scope} {due_order}
-- name: extraction_pending
{pending_tasks} {extraction_in_scope} LIMIT 1
-- name: extraction_count_to_do
SELECT COUNT(*) FROM winnow_task WHERE kind = 'extract' {extraction_in_scope}
-- name: extraction_backlog
SELECT subject_id FROM winnow_task WHERE kind = 'extract' AND subject_id > :after ORDER BY subject_id LIMIT :count

-- name: extraction_subjects
SELECT r.id, r.origin_id, v.stable_id, v.delivery
FROM winnow_record r LEFT JOIN winnow_verdict v ON v.record_id = r.id WHERE r.id IN (:ids)
-- name: extraction_results
SELECT subject_id, result, basis FROM winnow_extraction WHERE kind = :kind AND subject_id IN (:ids)
-- name: extraction_schemas
SELECT id, extraction FROM winnow_origin WHERE id IN (:ids) AND extraction IS NOT NULL
-- name: extraction_set_schema
UPDATE winnow_origin SET extraction = :schema WHERE id = :id

-- name: extraction_put
INSERT INTO winnow_extraction (kind, subject_id, version, basis, result, extracted_ms) VALUES (?, ?, ?, ?, ?, {now_ms})
ON CONFLICT (kind, subject_id) DO UPDATE SET
  version = excluded.version, basis = excluded.basis, result = excluded.result, extracted_ms = excluded.extracted_ms
-- name: extraction_delete_of_records
DELETE FROM winnow_extraction WHERE kind = 'record' AND subject_id IN (:ids)
-- name: extraction_awaiting
SELECT record_id FROM winnow_verdict WHERE record_id IN (:ids) AND delivery = 'extract' ORDER BY record_id {for_update}

-- name: extraction_current
SELECT subject_id FROM winnow_extraction WHERE kind = 'record' AND subject_id IN (:ids) AND version = :version
-- name: extraction_delivered_page
SELECT record_id FROM winnow_verdict
WHERE type = :type AND record_id > :after AND delivery <> 'extract' AND (:all = 1 OR record_id IN (:ids))
ORDER BY record_id LIMIT :count
-- name: extraction_reopen
UPDATE winnow_verdict SET delivery = 'extract' WHERE record_id IN (:ids) AND delivery IS NOT NULL

-- name: extraction_file_page
SELECT place, id FROM winnow_record WHERE origin_id = :origin AND place > :after ORDER BY place LIMIT :count
-- name: extraction_file_lines
SELECT r.id, r.body, e.version, e.result, t.last_error FROM winnow_record r
LEFT JOIN winnow_extraction e ON e.kind = 'record' AND e.subject_id = r.id
LEFT JOIN winnow_task t ON t.kind = 'extract' AND t.subject_id = r.id
WHERE r.id IN (:ids)

-- name: posting_unused_columns
SELECT source_id, extra FROM winnow_arrival WHERE source_id IN (:ids) AND extra IS NOT NULL ORDER BY origin_id + 0
-- name: job_of_posting
bg_job.id = (SELECT winnow_posting.job_id FROM winnow_posting WHERE winnow_posting.source_id = :id)
-- name: job_extras
SELECT p.job_id, e.result FROM winnow_posting p
JOIN winnow_extraction e ON e.kind = 'posting' AND e.subject_id = p.source_id
WHERE p.job_id IN (:ids) ORDER BY e.extracted_ms
