-- The sum keeps planners on the primary key, so that they stop after `count` rows and sort nothing.
-- name: cleaned_rows
SELECT {raw_columns}, app_job_data.id, app_job_data.clean_status FROM app_job_data
WHERE clean_status + 0 IN (2, 3) ORDER BY id DESC LIMIT :count

-- name: cleaned_jobs
SELECT {job_fields}, bg_job.source_id, bg_job.id, bg_company.short_name
FROM bg_job LEFT JOIN bg_company ON bg_company.id = bg_job.company_id
WHERE bg_job.source_id IN (:ids) ORDER BY bg_job.id
