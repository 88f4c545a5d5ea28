-- name: lifecycle_rows
SELECT winnow_posting.source_id FROM winnow_posting JOIN app_job_data ON app_job_data.id = winnow_posting.source_id
WHERE winnow_posting.source_id > :after AND {live:app_job_data}
-- name: lifecycle_page
ORDER BY winnow_posting.source_id LIMIT :count

-- A replaced row has no digest.
-- name: lifecycle_finished
{lifecycle_rows} AND app_job_data.clean_status + 0 IN (2, 3) AND app_job_data.is_valid + 0 = 1 AND raw_digest IS NOT NULL

-- name: lifecycle_unchecked
{lifecycle_finished} AND (checked_at IS NULL OR app_job_data.updated_at >= checked_at) {lifecycle_page}
-- name: lifecycle_touched
{lifecycle_finished} AND winnow_posting.source_id <= :last AND app_job_data.updated_at > finished_at

-- name: lifecycle_check
UPDATE winnow_posting SET checked_at = {now} WHERE source_id IN (:ids)
-- name: lifecycle_digests
SELECT source_id, raw_digest FROM winnow_posting WHERE source_id IN (:ids)

-- name: lifecycle_newly_invalid
{lifecycle_rows} AND app_job_data.clean_status = 2 AND app_job_data.is_valid = 0 AND unlisted + 0 = 0 AND job_id + 0 IS NOT NULL
  AND app_job_data.id > :after
ORDER BY app_job_data.id LIMIT :count
-- name: lifecycle_valid_again
{lifecycle_rows} AND unlisted = :unlisted AND app_job_data.is_valid + 0 = 1 {lifecycle_page}

-- name: lifecycle_listed
SELECT source_id FROM bg_job WHERE source_id IN (:ids) AND status = 0 ORDER BY source_id {for_update}
-- name: lifecycle_set_status
UPDATE bg_job SET status = :to, update_time = {now} WHERE source_id IN (:ids) AND status = :from
-- name: lifecycle_mark
UPDATE winnow_posting SET unlisted = :unlisted WHERE source_id IN (:ids)

-- As a scalar subquery it is one index look-up for each row on every planner.
-- name: lifecycle_count_recrawled
SELECT COUNT(*) FROM winnow_posting later WHERE source_id > :after AND source_id <= :last AND vacancy_id IS NULL AND (
  SELECT 1 FROM winnow_posting earlier
  WHERE earlier.url_digest = later.url_digest AND earlier.source_id + 0 < later.source_id LIMIT 1) = 1
