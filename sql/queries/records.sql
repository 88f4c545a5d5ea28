-- Also locks the origin, so that two tries at once cannot both add its rows.
-- name: origin_touch
INSERT INTO winnow_origin (digest, name, source, type, defaults, fingerprint, created_ms, touched_ms)
VALUES (?, ?, ?, ?, ?, ?, {now_ms}, {now_ms})
ON CONFLICT (digest) DO UPDATE SET touched_ms = excluded.touched_ms
-- name: origin_identify
SELECT id, fingerprint FROM winnow_origin WHERE digest = :digest

-- name: records_at_places
SELECT place, id FROM winnow_record WHERE origin_id = :origin AND place BETWEEN :first AND :last
-- name: record_insert
INSERT INTO winnow_record (origin_id, place, line, problem, body, arrived_ms) VALUES (?, ?, ?, ?, ?, {now_ms})
-- name: record_position
SELECT origin_id, place, line FROM winnow_record WHERE id = :id

-- name: backlog_of_records
SELECT subject_id FROM winnow_task WHERE kind = 'record' AND not_before_ms >= 0 LIMIT 1 OFFSET :count
-- name: backlog_of_postings
SELECT id FROM app_job_data WHERE clean_status = 0 AND {posting_is_wanted} LIMIT 1 OFFSET :count

-- name: record_load
SELECT r.id, r.body, r.problem, r.place, r.line, r.arrived_ms, o.digest, o.name, o.type, o.source, o.defaults
FROM winnow_record r LEFT JOIN winnow_origin o ON o.id = r.origin_id WHERE r.id IN (:ids)

-- name: amendments_by_people
SELECT subject_id, edits, is_forced, sent_id FROM winnow_anomaly WHERE subject_id IN (:ids) AND kind = :kind
-- name: posting_defaults
SELECT a.source_id, o.defaults FROM winnow_arrival a JOIN winnow_origin o ON o.id = a.origin_id
WHERE a.source_id IN (:ids) AND o.defaults IS NOT NULL

-- name: recent_records
SELECT record_id FROM winnow_verdict WHERE type = :type ORDER BY record_id DESC LIMIT :count
-- name: recent_postings
SELECT id FROM app_job_data ORDER BY id DESC LIMIT :count

-- name: verdict_put
INSERT INTO winnow_verdict (record_id, type, verdict, delivery, stable_id, findings, changes, judged_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, {now_ms})
ON CONFLICT (record_id) DO UPDATE SET
  type = excluded.type, verdict = excluded.verdict, delivery = excluded.delivery, stable_id = excluded.stable_id,
  findings = excluded.findings, changes = excluded.changes, judged_ms = excluded.judged_ms

-- name: posting_fix_delete
DELETE FROM winnow_posting_fix WHERE source_id IN (:ids)
-- name: posting_fix_insert
INSERT INTO winnow_posting_fix (source_id, findings, changes) VALUES (?, ?, ?)

-- name: accepted_columns
SELECT v.record_id, v.type, v.stable_id, r.body, v.changes
-- name: accepted_rows
FROM winnow_verdict v JOIN winnow_record r ON r.id = v.record_id
WHERE v.record_id IN (:ids) AND r.id IN (:ids) AND v.delivery <> 'extract'
-- name: outbox_load
{accepted_columns}, NULL {accepted_rows}
-- name: outbox_load_with_findings
{accepted_columns}, v.findings {accepted_rows}
-- name: outbox_keep
UPDATE winnow_verdict SET delivery = 'keep' WHERE record_id IN (:ids) AND delivery = 'push'

-- name: held_push_insert
INSERT INTO winnow_held_push (destination, record_id) VALUES (?, ?) ON CONFLICT (destination, record_id) DO NOTHING
-- name: held_push_next_destination
SELECT destination FROM winnow_held_push WHERE destination > :after ORDER BY destination LIMIT 1
-- name: held_push_page
SELECT record_id FROM winnow_held_push WHERE destination = :destination AND record_id > :after
ORDER BY record_id LIMIT :count {skip_locked}
-- name: held_push_delete
DELETE FROM winnow_held_push WHERE destination = :destination AND record_id IN (:ids)
-- name: held_push_wake
UPDATE winnow_task SET not_before_ms = 0, waits_on = NULL
WHERE kind = 'push' AND subject_id IN (:ids) AND waits_on = :waits_on

-- name: export_condition
record_id > :after AND (delivery = 'keep' OR :only_new = 0 AND delivery <> 'extract') ORDER BY record_id LIMIT :count
-- name: export_page
SELECT record_id FROM winnow_verdict WHERE {export_condition}
-- name: export_page_of_type
SELECT record_id FROM winnow_verdict WHERE type = :type AND {export_condition}
-- A record that was judged again meanwhile is new again.
-- name: export_mark
UPDATE winnow_verdict SET delivery = 'exported'
WHERE record_id IN (:ids) AND delivery = 'keep' AND judged_ms <= :began_ms

-- name: tally_add
INSERT INTO winnow_tally (
  dimension, hours, first_hour, name, owner, seen, fixed_count, flagged, quarantined, parked, duplicates, last_seen_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (dimension, hours, first_hour, name, owner) DO UPDATE SET
  seen = winnow_tally.seen + excluded.seen, fixed_count = winnow_tally.fixed_count + excluded.fixed_count,
  flagged = winnow_tally.flagged + excluded.flagged, quarantined = winnow_tally.quarantined + excluded.quarantined,
  parked = winnow_tally.parked + excluded.parked, duplicates = winnow_tally.duplicates + excluded.duplicates,
  last_seen_ms = CASE WHEN excluded.last_seen_ms > winnow_tally.last_seen_ms
    THEN excluded.last_seen_ms ELSE winnow_tally.last_seen_ms END

-- name: tally_sums
SUM(seen), SUM(fixed_count), SUM(flagged), SUM(quarantined), SUM(parked), SUM(duplicates), MAX(last_seen_ms)
FROM winnow_tally WHERE dimension = :dimension AND hours = :hours AND (:anyone = 1 OR owner = :owner)
-- name: tally_by_name
SELECT name, 0, {tally_sums} AND first_hour >= :first AND first_hour < :end GROUP BY name
-- name: tally_by_hour
SELECT '', first_hour, {tally_sums} AND first_hour >= :first AND first_hour < :end GROUP BY first_hour
-- Listing the hours makes it a look-up for each, and not a walk past every other name.
-- name: tally_by_name_and_hour
SELECT name, first_hour, {tally_sums} AND first_hour IN (:first_hours) AND name IN (:names) GROUP BY first_hour, name
