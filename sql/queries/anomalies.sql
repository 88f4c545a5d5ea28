-- name: anomalies_of_subjects
SELECT subject_id, id, found_ms, state, action, findings, type, site, exe_crawler_id, exe_gather_id FROM winnow_anomaly
WHERE subject_id IN (:ids) AND kind = :kind ORDER BY subject_id {for_update}
-- name: anomaly_ids_of_subjects
SELECT subject_id, id, found_ms FROM winnow_anomaly WHERE subject_id IN (:ids) AND kind = :kind

-- name: anomaly_put
INSERT INTO winnow_anomaly (
  kind, subject_id, type, site, state, action, found_ms, changed_ms, exe_crawler_id, exe_gather_id, exe_rule_id,
  exe_group_id, exe_index_type, exe_ptime, exe_gather_time, exe_check_time, exe_domain, exe_title, exe_url,
  findings, posting)
VALUES (?, ?, ?, ?, ?, ?, ?, {now_ms}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (subject_id, kind) DO UPDATE SET
  version = winnow_anomaly.version + 1, is_draft = 0, type = excluded.type, site = excluded.site,
  state = excluded.state, action = excluded.action, changed_ms = excluded.changed_ms,
  exe_crawler_id = excluded.exe_crawler_id, exe_gather_id = excluded.exe_gather_id,
  exe_rule_id = excluded.exe_rule_id, exe_group_id = excluded.exe_group_id,
  exe_index_type = excluded.exe_index_type, exe_ptime = excluded.exe_ptime,
  exe_gather_time = excluded.exe_gather_time, exe_check_time = excluded.exe_check_time,
  exe_domain = excluded.exe_domain, exe_title = excluded.exe_title, exe_url = excluded.exe_url,
  findings = excluded.findings, posting = excluded.posting

-- name: anomaly_rule_insert
INSERT INTO winnow_anomaly_rule (rule_id, found_ms, anomaly_id) VALUES (?, ?, ?)
-- name: anomaly_rule_delete
DELETE FROM winnow_anomaly_rule WHERE rule_id IN (:rules) AND found_ms = :found_ms AND anomaly_id = :id

-- name: anomalies_with_labels
SELECT DISTINCT anomaly_id FROM winnow_anomaly_label WHERE anomaly_id IN (:ids)
-- name: anomaly_label_insert
INSERT INTO winnow_anomaly_label (anomaly_id, label, found_ms) VALUES (?, ?, ?)

-- name: anomaly_labels_delete
DELETE FROM winnow_anomaly_label WHERE anomaly_id IN (:ids)

-- name: anomaly_resolve
UPDATE winnow_anomaly SET state = 'resolved', version = version + 1, changed_ms = {now_ms} WHERE id IN (:ids)
-- name: verdict_findings
SELECT record_id, findings FROM winnow_verdict WHERE record_id IN (:ids)
-- name: anomaly_unpark
UPDATE winnow_anomaly
SET action = :action, exe_rule_id = :rule, findings = :findings, version = version + 1, changed_ms = {now_ms}
WHERE id = :id

-- name: posting_crawl_times
SELECT id, created_at FROM app_job_data WHERE id IN (:ids)

-- name: anomaly_listed_columns
a.id, a.kind, a.subject_id, a.type, a.site, a.state, a.action, a.version, a.found_ms, a.changed_ms, a.changed_by,
a.exe_title, a.exe_url, a.exe_domain, a.exe_group_id, a.exe_index_type, a.exe_ptime, a.exe_gather_time,
a.exe_check_time, a.exe_rule_id, a.exe_crawler_id, a.exe_gather_id, a.findings
-- name: anomalies_chosen
WHERE a.id IN (:ids) AND (:anyone = 1 OR a.exe_crawler_id = :owner)
-- name: anomalies_listed
SELECT {anomaly_listed_columns} FROM winnow_anomaly a {anomalies_chosen} ORDER BY a.found_ms DESC, a.id DESC
-- name: anomalies_whole
SELECT {anomaly_listed_columns}, COALESCE(a.posting, r.body), a.edits, COALESCE(f.changes, v.changes), a.is_draft
FROM winnow_anomaly a
LEFT JOIN winnow_record r ON a.kind = 'record' AND r.id = a.subject_id
LEFT JOIN winnow_verdict v ON a.kind = 'record' AND v.record_id = a.subject_id
LEFT JOIN winnow_posting_fix f ON a.kind = 'posting' AND f.source_id = a.subject_id
{anomalies_chosen} ORDER BY a.found_ms DESC, a.id DESC

-- name: anomaly_versions
SELECT a.id, a.version FROM winnow_anomaly a {anomalies_chosen} ORDER BY a.id
-- name: anomalies_lock
SELECT a.id, a.kind, a.subject_id, a.state, a.version, a.edits, a.changed_ms FROM winnow_anomaly a {anomalies_chosen}
ORDER BY a.id {for_update}
-- name: anomaly_edit
UPDATE winnow_anomaly SET edits = :edits, is_draft = 1 WHERE id IN (:ids)
-- name: anomaly_advance
UPDATE winnow_anomaly
SET state = COALESCE(:state, state), is_forced = COALESCE(:is_forced, is_forced), version = version + 1,
  changed_ms = {now_ms}, changed_by = :who,
  sent_id = COALESCE(sent_id, (SELECT v.stable_id FROM winnow_verdict v
    WHERE winnow_anomaly.kind = 'record' AND v.record_id = winnow_anomaly.subject_id AND v.delivery IS NOT NULL))
WHERE id IN (:ids)

-- name: anomaly_of_posting
SELECT id, findings FROM winnow_anomaly WHERE subject_id = :id AND kind = 'posting' AND state = 'open'

-- name: postings_still_valid
SELECT id FROM app_job_data WHERE id IN (:ids) AND is_valid + 0 = 1
-- name: parked_tasks_lock
SELECT kind, subject_id FROM winnow_task
WHERE kind IN ('record', 'extract', 'push') AND subject_id IN (:ids) AND waits_on = 'retry'
ORDER BY kind, subject_id {for_update}
-- name: unextracted_hold
UPDATE winnow_verdict SET verdict = 'quarantined', delivery = NULL WHERE record_id IN (:ids)
