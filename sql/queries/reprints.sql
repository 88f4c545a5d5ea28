-- name: first_print_insert
INSERT INTO winnow_first_print (digest, subject_id, stable_id, expires_ms) VALUES (?, ?, ?, ?)
-- name: first_print_offer
{first_print_insert} ON CONFLICT (digest) DO NOTHING
-- name: first_print_put
{first_print_insert} ON CONFLICT (digest) DO UPDATE SET
  subject_id = excluded.subject_id, stable_id = excluded.stable_id, expires_ms = excluded.expires_ms
-- name: first_prints
SELECT digest, subject_id, stable_id, expires_ms FROM winnow_first_print WHERE digest IN (:ids)
-- name: reprint_links
SELECT record_id, changes FROM winnow_verdict WHERE record_id IN (:ids) AND changes LIKE '%reprint_of%'

-- name: old_first_prints_page
SELECT digest, expires_ms FROM winnow_first_print WHERE digest > :after ORDER BY digest LIMIT :count
-- name: old_first_prints_delete
DELETE FROM winnow_first_print WHERE digest IN (:ids) AND expires_ms <= :now_ms
