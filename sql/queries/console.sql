-- A text search reads one window of rows at a time, so that it can stop early.
-- name: search_window
WHERE id < :before ORDER BY id DESC LIMIT 1 OFFSET 5000
-- name: like_pattern
LIKE LOWER(:pattern) ESCAPE '!'

-- name: posting_search_window
SELECT id FROM app_job_data {search_window}
-- name: jobs_of_posting
(SELECT COUNT(*) FROM bg_job WHERE bg_job.source_id = app_job_data.id AND {live:bg_job}
-- name: posting_search_terms
(:status < 0 OR COALESCE(app_job_data.clean_status, 0) = :status AND app_job_data.is_valid + 0 IN (:validities))
AND (:only_unlisted = 0 OR {jobs_of_posting} AND bg_job.status <> 0) > 0)
AND (:any_text = 1 OR LOWER(app_job_data.job_title) {like_pattern} OR LOWER(app_job_data.company) {like_pattern}
  OR LOWER(app_job_data.detail_url) {like_pattern} OR {jobs_of_posting} AND (LOWER(bg_job.title) {like_pattern}
    OR (SELECT LOWER(bg_company.short_name) FROM bg_company WHERE bg_company.id = bg_job.company_id) {like_pattern})) > 0)
-- name: posting_search
SELECT id FROM app_job_data WHERE id < :before AND id >= :floor AND {posting_search_terms} AND {live:app_job_data}
ORDER BY id DESC LIMIT :count
-- name: posting_search_by_state
SELECT id FROM (SELECT id FROM app_job_data
  WHERE clean_status = :status AND is_valid = :valid AND id < :before AND {live:app_job_data}
  ORDER BY id DESC LIMIT :count) stated
UNION ALL SELECT id FROM (SELECT id FROM app_job_data
  WHERE :status = 0 AND clean_status IS NULL AND is_valid = :valid AND id < :before AND {live:app_job_data}
  ORDER BY clean_status DESC, is_valid DESC, id DESC LIMIT :count) unset
-- name: posting_search_by_company_window
SELECT source_id FROM bg_job WHERE company_id = :company AND source_id < :before
ORDER BY source_id DESC LIMIT 1 OFFSET 500
-- The sums keep planners from walking the crawler's table.
-- name: posting_search_by_company
SELECT bg_job.source_id FROM bg_job
WHERE bg_job.company_id = :company AND bg_job.source_id < :before AND bg_job.source_id >= :floor AND {live:bg_job}
  AND (SELECT 1 FROM app_job_data
    WHERE app_job_data.id = bg_job.source_id + 0 AND {posting_search_terms} AND {live:app_job_data}) = 1
ORDER BY bg_job.source_id + 0 DESC LIMIT :count

-- name: posting_list
SELECT app_job_data.id, app_job_data.job_title, app_job_data.salary, app_job_data.location, app_job_data.company,
  app_job_data.detail_url, winnow_posting.discard_reason, COALESCE(app_job_data.clean_status, 0), app_job_data.is_valid
FROM app_job_data LEFT JOIN winnow_posting ON winnow_posting.source_id = app_job_data.id
WHERE app_job_data.id IN (:ids) ORDER BY app_job_data.id DESC
-- name: posting_list_jobs
SELECT id FROM bg_job WHERE source_id IN (:ids) AND {live:bg_job}

-- A resolved anomaly keeps the findings that it had, which no longer hold unless a person overruled them.
-- name: story_findings
SELECT winnow_anomaly.id, CASE WHEN winnow_anomaly.state <> 'resolved' OR winnow_anomaly.is_forced = 1
  THEN winnow_anomaly.findings ELSE winnow_posting_fix.findings END
FROM app_job_data
LEFT JOIN winnow_anomaly ON winnow_anomaly.subject_id = app_job_data.id AND winnow_anomaly.kind = 'posting'
LEFT JOIN winnow_posting_fix ON winnow_posting_fix.source_id = app_job_data.id
WHERE app_job_data.id = :id

-- name: company_search_window
SELECT id FROM bg_company {search_window}
-- name: company_search
SELECT id FROM bg_company
WHERE id < :before AND id >= :floor AND (:status < 0 OR status + 0 = :status) AND {live:bg_company}
  AND (:any_text = 1 OR LOWER(short_name) {like_pattern} OR LOWER(name) {like_pattern}
    OR (SELECT COUNT(*) FROM winnow_company_name WHERE winnow_company_name.company_id = bg_company.id
      AND LOWER(winnow_company_name.name) {like_pattern}) > 0)
ORDER BY id DESC LIMIT :count
-- name: company_search_by_state
SELECT id FROM bg_company WHERE status = :status AND id < :before AND {live:bg_company} ORDER BY id DESC LIMIT :count
-- name: company_job_counts
SELECT company_id, COUNT(*) FROM bg_job WHERE company_id IN (:ids) AND {live:bg_job} GROUP BY company_id

-- name: exists_category
SELECT COUNT(*) FROM bg_job_category WHERE id = :id AND level = 3 AND {live:bg_job_category}
-- name: exists_industry
SELECT COUNT(*) FROM bg_industry WHERE id = :id AND {live:bg_industry}
-- name: exists_region
SELECT COUNT(*) FROM bg_china_regions_code WHERE code = :id AND {live:bg_china_regions_code}
-- name: exists_skill
SELECT COUNT(*) FROM bg_skill_tag WHERE id = :id AND {live:bg_skill_tag}
-- name: exists_company
SELECT COUNT(*) FROM bg_company WHERE id = :id AND {live:bg_company}

-- name: correction_lock_job
SELECT id FROM bg_job WHERE source_id = :id AND {live:bg_job} {for_update}
-- name: correction_touch_job
UPDATE bg_job SET update_time = {now} WHERE id = :id
-- name: correction_salary
UPDATE winnow_posting SET salary_min = :least, salary_max = :most, salary_period = :period, salary_months = :months
WHERE source_id = :id
-- name: correction_category
UPDATE winnow_posting SET category_is_fallback = 0 WHERE source_id = :id
-- name: correction_flags
UPDATE winnow_posting SET flags = :flags WHERE source_id = :id

-- name: correction_lock_companies
SELECT id FROM bg_company WHERE id IN (:ids) AND {live:bg_company} ORDER BY id {for_update}
-- name: correction_company_status
UPDATE bg_company SET status = :status, update_time = {now} WHERE id = :id
-- name: correction_supplied
UPDATE winnow_company SET supplied_fields = :fields WHERE company_id = :id

-- name: company_model
SELECT model FROM winnow_company WHERE company_id = :id
-- name: merge_jobs_of
SELECT id FROM bg_job WHERE company_id = :id ORDER BY id
-- name: merge_move_jobs
UPDATE bg_job SET company_id = :into, update_time = {now} WHERE id IN (:ids) AND company_id + 0 = :id
-- name: merge_move_names
UPDATE winnow_company_name SET company_id = :into, decided_by = 'person',
  former_company_id = COALESCE(former_company_id, :id)
WHERE company_id = :id
