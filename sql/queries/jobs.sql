-- In the order of job_field_names.
-- name: job_fields
bg_job.title, bg_job.company_id, bg_job.category_id, bg_job.industry_id, bg_job.employment_type,
bg_job.description, bg_job.requirement, bg_job.bonus, bg_job.tags, bg_job.skill_tags, bg_job.salary,
bg_job.education, bg_job.min_experience, bg_job.source_url

-- name: job_insert
INSERT INTO bg_job (
  title, company_id, category_id, industry_id, employment_type, description, requirement, bonus, tags,
  skill_tags, salary, education, min_experience, source_url, id, source_id, status, create_time, update_time)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, {now}, {now})

-- name: job_lock
SELECT {job_fields}, bg_job.id, bg_job.source_id FROM bg_job WHERE source_id IN (:ids) ORDER BY source_id {for_update}

-- name: job_update
UPDATE bg_job SET
  title = :title, company_id = :company_id, category_id = :category_id, industry_id = :industry_id,
  employment_type = :employment_type, description = :description, requirement = :requirement, bonus = :bonus,
  tags = :tags, skill_tags = :skill_tags, salary = :salary, education = :education,
  min_experience = :min_experience, source_url = :source_url, source_id = :source_id, update_time = {now}
WHERE id = :id

-- name: job_history
SELECT source_id, CASE WHEN redo = 1 THEN 1 ELSE 0 END, field_digests, skill_digest, salary_min, salary_max, salary_period, salary_months
FROM winnow_posting WHERE source_id IN (:ids)

-- name: region_insert
INSERT INTO bg_job_region_relation (id, job_id, region_code, create_time) VALUES (?, ?, ?, {now})
-- name: region_of_jobs
SELECT job_id, region_code FROM bg_job_region_relation
WHERE job_id IN (:ids) AND {live:bg_job_region_relation} ORDER BY id
-- name: region_delete
DELETE FROM bg_job_region_relation WHERE job_id IN (:ids)

-- name: skill_insert
INSERT INTO bg_job_skill_tag_relation (id, job_id, skill_tag_id, create_time) VALUES (?, ?, ?, {now})
-- name: skill_of_jobs
SELECT job_id, skill_tag_id FROM bg_job_skill_tag_relation
WHERE job_id IN (:ids) AND {live:bg_job_skill_tag_relation} ORDER BY id
-- name: skill_delete
DELETE FROM bg_job_skill_tag_relation WHERE job_id IN (:ids)

-- name: skill_targets
SELECT bg_job.source_id, bg_job.id, bg_job.category_id, winnow_posting.skill_digest
FROM bg_job JOIN winnow_posting ON winnow_posting.source_id = bg_job.source_id
WHERE bg_job.source_id IN (:ids)

-- The row exists, so only the update applies.
-- name: skill_record
INSERT INTO winnow_posting (source_id, skill_digest, engine, finished_ms) VALUES (?, ?, '', 0)
ON CONFLICT (source_id) DO UPDATE SET skill_digest = excluded.skill_digest

-- name: skills_load
SELECT source_id, category_id, title, description, requirement, bonus, skill_tags FROM bg_job
WHERE source_id IN (:ids) AND {live:bg_job}

-- name: job_sources
SELECT source_id FROM bg_job WHERE id IN (:ids) AND source_id IS NOT NULL

-- name: job_digests
SELECT source_id, field_digests, skill_digest FROM winnow_posting
WHERE source_id IN (:ids) AND field_digests IS NOT NULL ORDER BY source_id {for_update}

-- Here too only the update applies.
-- name: job_set_digests
INSERT INTO winnow_posting (source_id, field_digests, skill_digest, engine, finished_ms) VALUES (?, ?, ?, '', 0)
ON CONFLICT (source_id) DO UPDATE SET field_digests = excluded.field_digests, skill_digest = excluded.skill_digest

-- A rare filter must not make one statement read the whole table.
-- name: finished_window
SELECT COALESCE((SELECT MIN(last_id) FROM winnow_stretch WHERE last_id > :after),
  (SELECT source_id FROM winnow_posting WHERE source_id > :after ORDER BY source_id LIMIT 1 OFFSET 10000))
-- name: finished_among
{finished_postings} AND winnow_posting.source_id IN (:ids) ORDER BY winnow_posting.source_id
-- name: finished_between
{finished_postings} AND winnow_posting.source_id > :after AND winnow_posting.source_id <= :last
ORDER BY winnow_posting.source_id
-- name: finished_sources
SELECT app_job_data.id, winnow_origin.source, app_job_data.detail_url FROM app_job_data
LEFT JOIN winnow_origin ON winnow_origin.id = {origin_of} = app_job_data.id)
WHERE app_job_data.id IN (:ids) ORDER BY app_job_data.id
-- name: finished_category
(SELECT COALESCE(bg_job.category_id, 0) FROM bg_job WHERE bg_job.source_id = winnow_posting.source_id AND {live:bg_job})
-- Another program's job has no engine, and one that was merged away has a reason.
-- Scalar subqueries are looked up last, and only for the rows that pass the other tests.
-- name: finished_postings
SELECT winnow_posting.source_id FROM winnow_posting
WHERE winnow_posting.finished_ms >= :since_ms AND winnow_posting.finished_ms < :until_ms
  AND (:any_engine = 1 OR winnow_posting.engine IN (:engines) OR winnow_posting.model IN (:engines))
  AND winnow_posting.engine <> '' AND (winnow_posting.job_id IS NULL OR winnow_posting.discard_reason IS NULL)
  AND (:only_fallback = 0 OR winnow_posting.category_is_fallback = 1)
  AND (:any_category = 1 OR {finished_category} IN (:categories))
  AND CASE (SELECT app_job_data.clean_status FROM app_job_data
    WHERE app_job_data.id = winnow_posting.source_id AND app_job_data.is_valid + 0 = 1 AND {live:app_job_data})
    WHEN 3 THEN 0 WHEN 2 THEN {finished_category} END IS NOT NULL

-- name: posting_reopen
UPDATE app_job_data SET clean_status = 0, updated_at = {now} WHERE id IN (:ids) AND clean_status + 0 IN (2, 3)
