-- name: old_anomalies_page
SELECT id, found_ms FROM winnow_anomaly
WHERE state = :state AND found_ms < :before_ms AND found_ms >= :after_ms AND (found_ms > :after_ms OR id > :after)
ORDER BY found_ms, id LIMIT :count
-- Edits and a forced push apply each time that their row is reprocessed, so they stay for as long as it does.
-- name: old_anomalies_lock
SELECT id, found_ms, findings, subject_id, CASE WHEN edits IS NULL AND is_forced = 0 THEN 0 ELSE 1 END FROM winnow_anomaly
WHERE id IN (:ids) AND state = :state AND changed_ms < :changed_before_ms
  AND (edits IS NULL AND is_forced = 0 OR kind = 'record' AND NOT EXISTS (
    SELECT 1 FROM winnow_verdict v WHERE v.record_id = winnow_anomaly.subject_id AND NOT ({record_is_spent})))
ORDER BY id {for_update}
-- name: old_anomalies_delete
DELETE FROM winnow_anomaly WHERE id IN (:ids)

-- name: old_duplicates_page
SELECT id, found_ms FROM winnow_duplicate WHERE id > :after ORDER BY id LIMIT :count
-- A person's decision on a posting applies each time that it is reprocessed, so it stays.
-- name: old_duplicates_delete
DELETE FROM winnow_duplicate
WHERE id IN (:ids) AND (kind = 'record' OR is_sent = 0)
  AND NOT EXISTS (SELECT 1 FROM winnow_task t
    WHERE t.kind = winnow_duplicate.kind AND t.subject_id = winnow_duplicate.subject_id)

-- name: old_records_page
SELECT id, arrived_ms FROM winnow_record WHERE id > :after ORDER BY id LIMIT :count
-- Of the verdict v.
-- name: record_is_spent
v.judged_ms < :before_ms AND (v.delivery IS NULL OR v.delivery <> 'keep' OR v.judged_ms < :unexported_before_ms)
  AND NOT EXISTS (SELECT 1 FROM winnow_task t WHERE t.kind IN ('record', 'extract', 'push') AND t.subject_id = v.record_id)
-- name: old_records_done
SELECT v.record_id FROM winnow_verdict v
WHERE v.record_id IN (:ids) AND {record_is_spent}
  AND NOT EXISTS (SELECT 1 FROM winnow_anomaly a WHERE a.subject_id = v.record_id AND a.kind = 'record')
UNION ALL SELECT r.id FROM winnow_record r JOIN winnow_origin o ON o.id = r.origin_id
WHERE r.id IN (:ids) AND o.extraction IS NOT NULL AND o.touched_ms < :before_ms
  AND NOT EXISTS (SELECT 1 FROM winnow_task t WHERE t.kind = 'extract' AND t.subject_id = r.id)
-- name: old_verdicts_delete
DELETE FROM winnow_verdict WHERE record_id IN (:ids)
-- name: old_records_delete
DELETE FROM winnow_record WHERE id IN (:ids)

-- A position has no time of its own, so each counts as old here.
-- name: old_arrivals_page
SELECT source_id, 0 FROM winnow_arrival WHERE source_id > :after ORDER BY source_id LIMIT :count
-- name: old_arrivals_orphaned
SELECT winnow_arrival.source_id FROM winnow_arrival JOIN winnow_origin ON winnow_origin.id = winnow_arrival.origin_id
WHERE winnow_arrival.source_id IN (:ids) AND winnow_origin.touched_ms < :before_ms
  AND NOT EXISTS (SELECT 1 FROM app_job_data WHERE app_job_data.id = winnow_arrival.source_id)
-- name: old_arrivals_delete
DELETE FROM winnow_arrival WHERE source_id IN (:ids)

-- name: old_origins_page
SELECT id, created_ms FROM winnow_origin WHERE id > :after ORDER BY id LIMIT :count
-- name: old_origins_delete
DELETE FROM winnow_origin
WHERE id IN (:ids) AND touched_ms < :before_ms
  AND NOT EXISTS (SELECT 1 FROM winnow_record r WHERE r.origin_id = winnow_origin.id)
  AND NOT EXISTS (SELECT 1 FROM winnow_arrival a WHERE a.origin_id = winnow_origin.id)

-- name: old_keys_page
SELECT digest, expires_ms FROM winnow_deduplication WHERE digest > :after ORDER BY digest LIMIT :count
-- name: old_keys_lock
SELECT digest, fingerprint FROM winnow_deduplication WHERE digest IN (:ids) AND expires_ms <= :now_ms
ORDER BY digest {for_update}
-- name: used_id_put
INSERT INTO winnow_used_id (stable_id, fingerprint) VALUES (?, ?)
ON CONFLICT (stable_id) DO UPDATE SET fingerprint = excluded.fingerprint
-- name: old_keys_delete
DELETE FROM winnow_deduplication WHERE digest IN (:ids) AND expires_ms <= :now_ms

-- name: old_holders_page
SELECT subject_id, expires_ms FROM winnow_holder WHERE subject_id > :after ORDER BY subject_id LIMIT :count
-- name: old_holders_delete
DELETE FROM winnow_holder WHERE subject_id IN (:ids) AND expires_ms <= :now_ms

-- name: old_tallies_first
SELECT MIN(first_hour) FROM winnow_tally WHERE dimension = :dimension AND hours = :hours
-- name: old_tallies_delete
DELETE FROM winnow_tally WHERE dimension = :dimension AND hours = :hours AND first_hour = :first_hour
