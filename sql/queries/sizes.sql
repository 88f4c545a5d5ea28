-- Each gives the ids and bytes of those among :ids that have over :small.

-- name: large_only
) sized WHERE bytes > :small

-- name: posting_sizes
SELECT subject, bytes FROM (SELECT id AS subject,
  COALESCE({size}(CAST(job_title AS {bytes})), 0) + COALESCE({size}(CAST(salary AS {bytes})), 0)
  + COALESCE({size}(CAST(location AS {bytes})), 0) + COALESCE({size}(CAST(company AS {bytes})), 0)
  + COALESCE({size}(CAST(experience AS {bytes})), 0) + COALESCE({size}(CAST(education AS {bytes})), 0)
  + COALESCE({size}(CAST(description AS {bytes})), 0) + COALESCE({size}(CAST(detail_url AS {bytes})), 0) AS bytes
FROM app_job_data WHERE id IN (:ids) {large_only}

-- Repairs are no larger than the record, so they are left out.
-- name: record_sizes
SELECT id, bytes FROM (SELECT id, {size}(CAST(body AS {bytes})) AS bytes FROM winnow_record WHERE id IN (:ids)
{large_only}
-- name: push_sizes
{record_sizes}

-- name: anomaly_sizes
SELECT id, bytes FROM (SELECT a.id,
  {size}(CAST(COALESCE(a.posting, r.body) AS {bytes})) + COALESCE({size}(CAST(a.edits AS {bytes})), 0) AS bytes
FROM winnow_anomaly a LEFT JOIN winnow_record r ON a.kind = 'record' AND r.id = a.subject_id WHERE a.id IN (:ids)
{large_only}
