-- name: key_columns
INSERT INTO winnow_deduplication (digest, subject_id, later_ids, expires_ms, fingerprint) VALUES (?, ?, ?, ?, ?)
-- name: key_offer
{key_columns} ON CONFLICT (digest) DO NOTHING
-- name: key_put
{key_columns} ON CONFLICT (digest) DO UPDATE SET
  subject_id = excluded.subject_id, later_ids = excluded.later_ids, expires_ms = excluded.expires_ms,
  fingerprint = excluded.fingerprint
-- name: keys_lock
SELECT digest, subject_id, later_ids, expires_ms, fingerprint FROM winnow_deduplication WHERE digest IN (:digests)
ORDER BY digest {for_update}
-- name: used_ids_load
SELECT stable_id, fingerprint FROM winnow_used_id WHERE stable_id IN (:ids)

-- name: holders_load
SELECT subject_id, stable_id, substance, expires_ms, replaced_by FROM winnow_holder
WHERE subject_id IN (:ids) AND kind = :kind
-- name: holder_put
INSERT INTO winnow_holder (subject_id, kind, stable_id, substance, expires_ms, replaced_by) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (subject_id, kind) DO UPDATE SET
  stable_id = excluded.stable_id, substance = excluded.substance, expires_ms = excluded.expires_ms,
  replaced_by = excluded.replaced_by
-- name: holders_drop
DELETE FROM winnow_holder WHERE subject_id IN (:ids) AND kind = :kind AND replaced_by = 0

-- name: replaced_withdraw
UPDATE winnow_verdict SET delivery = NULL WHERE record_id IN (:ids)
-- name: replaced_pushes_drop
DELETE FROM winnow_task
WHERE kind = 'push' AND subject_id IN (:ids) AND owner IS NULL AND (waits_on IS NULL OR waits_on <> 'retry')
-- name: replacements_of
SELECT DISTINCT v.record_id FROM winnow_holder h JOIN winnow_verdict v ON v.record_id = h.replaced_by
WHERE h.subject_id IN (:ids) AND h.kind = 'record' AND v.delivery = 'push'
-- name: revision_note
UPDATE winnow_verdict SET replaces_id = :earlier WHERE record_id = :id
-- name: revisions_among
SELECT record_id FROM winnow_verdict WHERE record_id IN (:ids) AND replaces_id IS NOT NULL ORDER BY record_id
-- name: earlier_version
SELECT e.record_id, e.delivery FROM winnow_verdict v JOIN winnow_verdict e ON e.record_id = v.replaces_id
WHERE v.record_id = :id AND e.stable_id = v.stable_id
-- name: holders_point
UPDATE winnow_holder SET replaced_by = :successor WHERE subject_id IN (:ids) AND kind = 'record'
-- name: holder_successor
SELECT replaced_by FROM winnow_holder WHERE subject_id = :id AND kind = 'record'

-- name: duplicate_put
INSERT INTO winnow_duplicate (kind, subject_id, original_id, type, site, person, collector, found_ms, title, url)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (subject_id, kind) DO UPDATE SET original_id = excluded.original_id, found_ms = excluded.found_ms
-- name: duplicates_unlist
DELETE FROM winnow_duplicate WHERE subject_id IN (:ids) AND kind = :kind AND is_sent = 0
-- name: duplicates_of_subjects
SELECT subject_id, is_sent FROM winnow_duplicate WHERE subject_id IN (:ids) AND kind = :kind

-- name: duplicates_listed
SELECT d.id, d.kind, d.subject_id, d.original_id, v.stable_id, d.type, d.site, d.person, d.collector, d.found_ms,
  d.is_sent, d.title, d.url
FROM winnow_duplicate d LEFT JOIN winnow_verdict v ON d.kind = 'record' AND v.record_id = d.original_id
WHERE d.id IN (:ids) ORDER BY d.id DESC
-- name: duplicates_lock
SELECT id, kind, subject_id FROM winnow_duplicate WHERE id IN (:ids) AND is_sent = 0 ORDER BY id {for_update}
-- name: duplicates_send
UPDATE winnow_duplicate SET is_sent = 1 WHERE id IN (:ids)

-- name: released_keys_page
SELECT digest, subject_id, expires_ms FROM winnow_deduplication WHERE digest > :after ORDER BY digest LIMIT :count
-- name: released_holders
SELECT record_id, stable_id FROM winnow_verdict WHERE record_id IN (:ids) AND delivery IS NOT NULL
-- name: released_duplicates_page
SELECT record_id, findings, judged_ms FROM winnow_verdict WHERE record_id > :after AND verdict = 'duplicate'
ORDER BY record_id LIMIT :count
