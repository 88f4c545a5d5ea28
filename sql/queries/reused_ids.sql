-- An anomaly that a person has sent to be checked again is of this very row.
-- name: former_uses
SELECT app_job_data.id, bg_job.id, winnow_posting.field_digests, bg_job.title, bg_job.source_url,
  winnow_posting.raw_digest, winnow_posting.url_digest,
  (SELECT 1 FROM winnow_posting other
    WHERE other.url_digest = winnow_posting.url_digest AND other.source_id + 0 <> winnow_posting.source_id LIMIT 1),
  winnow_anomaly.posting, winnow_posting.vacancy_id
FROM app_job_data
LEFT JOIN bg_job ON bg_job.source_id = app_job_data.id
LEFT JOIN winnow_posting ON winnow_posting.source_id = app_job_data.id
LEFT JOIN winnow_anomaly ON winnow_anomaly.subject_id = app_job_data.id AND winnow_anomaly.kind = 'posting'
  AND winnow_anomaly.state <> 'checking'
WHERE app_job_data.id IN (:ids)

-- Each moves the ids from :first to :last, so that :last becomes minus :next.
-- name: retired_source
source_id = source_id - :last - :next WHERE source_id BETWEEN :first AND :last
-- name: retired_subject
subject_id = subject_id - :last - :next WHERE subject_id BETWEEN :first AND :last

-- name: retire_jobs
UPDATE bg_job SET {retired_source}
-- name: retire_jobs_to_null
UPDATE bg_job SET source_id = NULL WHERE source_id BETWEEN :first AND :last
-- An origin that has been added to since may have brought the new row.
-- name: retire_arrivals
UPDATE winnow_arrival SET {retired_source}
  AND (SELECT winnow_origin.touched_ms FROM winnow_origin WHERE winnow_origin.id = winnow_arrival.origin_id)
    <= (SELECT winnow_posting.finished_ms FROM winnow_posting WHERE winnow_posting.source_id = winnow_arrival.source_id)
-- name: retire_records
UPDATE winnow_posting SET {retired_source}
-- name: retire_fixes
UPDATE winnow_posting_fix SET {retired_source}
-- name: retire_anomalies
UPDATE winnow_anomaly SET {retired_subject} AND kind = 'posting'
-- name: retire_skills_tasks
UPDATE winnow_task SET not_before_ms = CASE WHEN owner IS NULL THEN not_before_ms ELSE 0 END,
  owner = NULL, token = NULL, {retired_subject} AND kind = 'skills'
-- name: retire_extractions
UPDATE winnow_extraction SET {retired_subject} AND kind = 'posting'
-- name: retire_charges
UPDATE winnow_call_row SET {retired_subject} AND kind IN ('posting', 'skills')
