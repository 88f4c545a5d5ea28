-- Of the record r, with its verdict v and its tasks.
-- name: record_fate
CASE WHEN judging.waits_on = 'retry' OR extracting.waits_on = 'retry' OR pushing.waits_on = 'retry' THEN 'parked'
  WHEN judging.subject_id IS NOT NULL THEN 'checking'
  WHEN v.delivery = 'extract' THEN 'extracting'
  WHEN v.delivery = 'keep' THEN 'kept'
  WHEN v.delivery = 'exported' THEN 'exported'
  WHEN v.delivery = 'push' THEN CASE WHEN pushing.subject_id IS NULL THEN 'pushed' ELSE 'pushing' END
  WHEN v.verdict = 'duplicate' THEN 'duplicate'
  WHEN v.verdict = 'quarantined' OR v.record_id IS NULL THEN 'held'
  WHEN v.type = 'job' THEN 'posting'
  ELSE 'replaced' END
-- name: records_with_fates
FROM winnow_record r LEFT JOIN winnow_verdict v ON v.record_id = r.id
LEFT JOIN winnow_task judging ON judging.kind = 'record' AND judging.subject_id = r.id
LEFT JOIN winnow_task extracting ON extracting.kind = 'extract' AND extracting.subject_id = r.id
LEFT JOIN winnow_task pushing ON pushing.kind = 'push' AND pushing.subject_id = r.id
WHERE r.id IN (:ids)
-- name: record_fates
SELECT r.id, {record_fate} {records_with_fates}
-- name: posting_fates
SELECT app_job_data.id, CASE COALESCE(app_job_data.clean_status, 0) WHEN 2 THEN 'written' WHEN 4 THEN 'parked'
  WHEN 3 THEN CASE WHEN winnow_duplicate.is_sent = 0 THEN 'duplicate' ELSE 'held' END ELSE 'checking' END
FROM app_job_data
LEFT JOIN winnow_duplicate ON winnow_duplicate.subject_id = app_job_data.id AND winnow_duplicate.kind = 'posting'
WHERE app_job_data.id IN (:ids)

-- name: accepted_search_window
SELECT record_id FROM winnow_verdict WHERE record_id < :before ORDER BY record_id DESC LIMIT 1 OFFSET 2000
-- It finds too much: the names of fields match, and so does any JSON that spells characters as escapes.
-- name: accepted_search
SELECT v.record_id FROM winnow_verdict v
WHERE v.record_id < :before AND v.record_id >= :floor AND v.delivery IN (:deliveries) AND (:any_type = 1 OR v.type = :type)
  AND (:any_text = 1 OR LOWER(v.stable_id) {like_pattern} OR LOWER(v.changes) {like_pattern}
    OR (SELECT COUNT(*) FROM winnow_record r WHERE r.id = v.record_id
      AND (LOWER(r.body) {like_pattern} OR r.body LIKE :escapes ESCAPE '!')) > 0)
ORDER BY v.record_id DESC LIMIT :count
-- name: accepted_texts
{accepted_columns}, NULL FROM winnow_verdict v JOIN winnow_record r ON r.id = v.record_id
WHERE v.record_id IN (:ids) AND r.id IN (:ids)
-- name: accepted_list
SELECT r.id, v.type, v.stable_id, {record_fate}, r.arrived_ms, v.judged_ms, v.findings, r.body, v.changes
{records_with_fates} ORDER BY r.id DESC

-- name: record_arrival
SELECT o.name, r.line, o.source FROM winnow_record r JOIN winnow_origin o ON o.id = r.origin_id WHERE r.id = :id
-- name: record_tasks
SELECT kind, attempts, waits_on, owner, last_error FROM winnow_task
WHERE kind IN ('record', 'extract', 'push') AND subject_id = :id
-- name: record_links
SELECT (SELECT id FROM winnow_anomaly WHERE subject_id = :id AND kind = 'record'),
  (SELECT id FROM winnow_duplicate WHERE subject_id = :id AND kind = 'record'),
  (SELECT replaced_by FROM winnow_holder WHERE subject_id = :id AND kind = 'record' AND replaced_by > 0)

-- Only a job's push has no verdict v.
-- name: pushed_type
COALESCE(v.type, 'job')
-- name: pushes_by_type
SELECT {pushed_type}, SUM(CASE WHEN t.waits_on = 'retry' THEN 0 ELSE 1 END), SUM(CASE WHEN t.waits_on = 'retry' THEN 1 ELSE 0 END)
FROM winnow_task t LEFT JOIN winnow_verdict v ON v.record_id = t.subject_id WHERE t.kind = 'push' GROUP BY v.type
-- name: kept_count
SELECT COUNT(*) FROM winnow_verdict WHERE type = :type AND delivery = 'keep'
-- name: kept_lock
SELECT record_id FROM winnow_verdict WHERE record_id IN (:ids) AND delivery = 'keep' ORDER BY record_id {for_update}
-- name: kept_send
UPDATE winnow_verdict SET delivery = 'push' WHERE record_id IN (:ids)
-- name: pushes_delay
UPDATE winnow_task SET not_before_ms = {now_ms} + :wait_ms WHERE kind = 'push' AND subject_id IN (:ids)
