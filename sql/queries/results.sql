-- name: result_of_record
SELECT v.type, v.verdict, v.delivery, v.stable_id, v.findings
FROM winnow_record r LEFT JOIN winnow_verdict v ON v.record_id = r.id WHERE r.id = :id
-- name: result_tasks
SELECT kind, waits_on, last_error FROM winnow_task WHERE kind IN ('record', 'extract') AND subject_id IN (:ids)
-- name: result_posting_findings
SELECT COALESCE(
  (SELECT findings FROM winnow_anomaly WHERE kind = 'posting' AND subject_id = :id AND state <> 'resolved'),
  (SELECT findings FROM winnow_posting_fix WHERE source_id = :id))
-- name: result_open_postings
SELECT id FROM app_job_data WHERE id IN (:ids) AND clean_status IN (0, 1) AND is_valid = 1

-- name: result_origin_of_record
SELECT o.name FROM winnow_record r JOIN winnow_origin o ON o.id = r.origin_id WHERE r.id = :id
-- name: result_origin_of_posting
SELECT name FROM winnow_origin WHERE id = {origin_of} = :id)

-- name: result_record_at
SELECT r.id FROM winnow_origin o JOIN winnow_record r ON r.origin_id = o.id
WHERE o.name = :name AND o.extraction IS NOT NULL AND r.line = :line ORDER BY o.touched_ms DESC, r.place LIMIT 1

-- name: postings_at_places
SELECT place, source_id FROM winnow_arrival WHERE origin_id = :origin AND place BETWEEN :first AND :last
