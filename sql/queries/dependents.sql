-- What refers to an entry of the rule base by its name.
-- name: dependent_records
SELECT COUNT(*) FROM winnow_task t JOIN winnow_record r ON r.id = t.subject_id JOIN winnow_origin o ON o.id = r.origin_id
WHERE t.kind = 'record'
-- name: dependent_records_of_type
{dependent_records} AND o.type = :name
-- name: dependent_records_of_source
{dependent_records} AND o.source = :name
-- name: dependent_deliveries
SELECT COUNT(*) FROM winnow_task t LEFT JOIN winnow_verdict v ON v.record_id = t.subject_id
WHERE t.kind IN ('push', 'extract') AND (v.type = :name OR t.kind = 'push' AND {pushed_type} = :name)
-- name: dependent_anomalies
SELECT COUNT(*) FROM winnow_anomaly WHERE type = :name AND state IN ('open', 'checking')
-- name: dependent_tokens
SELECT COUNT(*) FROM winnow_credential WHERE source = :name AND (expires_ms IS NULL OR expires_ms > {now_ms})

-- name: rename_source_of_tokens
UPDATE winnow_credential SET source = :to WHERE source = :name
-- name: rename_source_of_origins
UPDATE winnow_origin SET source = :to WHERE source = :name
