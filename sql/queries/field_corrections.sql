-- name: field_correction_lock
SELECT result, basis FROM winnow_extraction WHERE kind = :kind AND subject_id = :id {for_update}
-- name: field_correction_save
UPDATE winnow_extraction SET result = :result, basis = :basis WHERE kind = :kind AND subject_id = :id
-- name: field_correction_anomaly
SELECT id, state FROM winnow_anomaly WHERE kind = :kind AND subject_id = :id
-- name: field_correction_standing
SELECT v.verdict, v.delivery, e.version FROM winnow_verdict v
JOIN winnow_extraction e ON e.kind = 'record' AND e.subject_id = v.record_id WHERE v.record_id = :id
