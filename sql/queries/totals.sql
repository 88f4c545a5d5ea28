-- The sums keep planners on the primary key.
-- name: count_postings
SELECT clean_status + 0, is_valid + 0, COUNT(*) FROM app_job_data
WHERE id > :after AND id <= :last AND (:everything = 1 OR {origin_of} = app_job_data.id) IN (:origins))
  AND {live:app_job_data}
GROUP BY 1, 2
-- name: count_postings_to_do
SELECT COUNT(*) FROM app_job_data
WHERE (clean_status IN (0, 1) OR clean_status IS NULL) AND {posting_is_wanted} AND {posting_in_scope}
-- name: count_unfinished_postings
SELECT 0, COUNT(*) FROM app_job_data
WHERE (clean_status = 0 OR clean_status IS NULL) AND is_valid = 1 AND {live:app_job_data}
UNION ALL SELECT 1, COUNT(*) FROM app_job_data WHERE clean_status = 1 AND {live:app_job_data}
UNION ALL SELECT 4, COUNT(*) FROM app_job_data WHERE clean_status = 4 AND {live:app_job_data}

-- The row of a job that was merged away has a reason. That of another program's job has no engine.
-- name: count_jobs
SELECT CASE WHEN engine = 'rules' OR discard_reason IS NOT NULL THEN 'repeats' ELSE engine END, COUNT(*), SUM(category_is_fallback), COUNT(flags) FROM winnow_posting
WHERE job_id + 0 IS NOT NULL AND engine <> '' AND source_id > :after AND source_id <= :last
  AND (:everything = 1 OR {origin_of} = winnow_posting.source_id) IN (:origins))
GROUP BY 1

-- name: count_companies
SELECT status, COUNT(*) FROM bg_company WHERE {live:bg_company} GROUP BY status
-- name: count_companies_in_scope
SELECT status, COUNT(*) FROM bg_company JOIN (
  SELECT DISTINCT bg_job.company_id + 0 AS employer FROM bg_job
  WHERE bg_job.source_id >= :first_row AND {origin_of} = bg_job.source_id) IN (:origins)) employers ON employer = id
WHERE {live:bg_company} GROUP BY status

-- name: count_tasks
SELECT kind, waits_on, COUNT(owner), COUNT(*) FROM winnow_task GROUP BY kind, waits_on

-- name: count_cache_all
SELECT after_id, last_id, changes, counted_changes, counted_ms, counts FROM winnow_stretch ORDER BY after_id
-- name: count_cache_end
SELECT MAX(last_id) FROM winnow_stretch
-- name: count_cache_next_end
SELECT id FROM app_job_data WHERE id > :after AND id <= {max_id} ORDER BY id LIMIT 1 OFFSET :count
-- name: count_cache_insert
INSERT INTO winnow_stretch (after_id, last_id, changes, counted_changes, counted_ms) VALUES (?, ?, 1, 0, 0)
ON CONFLICT (after_id) DO NOTHING
-- name: count_cache_save
UPDATE winnow_stretch SET counts = :counts, counted_changes = :changes, counted_ms = {now_ms} WHERE after_id = :after
-- name: count_cache_between
SELECT after_id, last_id FROM winnow_stretch WHERE last_id >= :first AND after_id + 0 < :last
-- name: count_cache_change
UPDATE winnow_stretch SET changes = changes + 1 WHERE after_id IN (:afters)
