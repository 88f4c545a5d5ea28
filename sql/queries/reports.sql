-- name: story_row
SELECT app_job_data.id, {raw_columns}, app_job_data.is_valid, app_job_data.clean_status
FROM app_job_data WHERE id = :id

-- name: story_arrival
SELECT name, line FROM winnow_arrival JOIN winnow_origin ON winnow_origin.id = origin_id WHERE source_id = :id

-- name: story_result
SELECT engine, model, discard_reason, job_id FROM winnow_posting WHERE source_id = :id

-- name: story_tasks
SELECT kind, attempts, waits_on, owner, last_error FROM winnow_task
WHERE kind IN ('posting', 'skills') AND subject_id = :id

-- name: job_of_source
SELECT id FROM bg_job WHERE source_id = :id

-- name: job_page
SELECT id FROM bg_job WHERE id > :after ORDER BY id LIMIT :count

-- name: job_report
SELECT bg_job.id, bg_job.source_id, {job_fields}, bg_job.status, bg_company.short_name, bg_job_category.name,
  bg_industry.name, winnow_posting.salary_min, winnow_posting.salary_max, winnow_posting.salary_period,
  winnow_posting.salary_months, winnow_posting.engine, winnow_posting.category_is_fallback, winnow_posting.flags
FROM bg_job
LEFT JOIN bg_company ON bg_company.id = bg_job.company_id
LEFT JOIN bg_job_category ON bg_job_category.id = bg_job.category_id
LEFT JOIN bg_industry ON bg_industry.id = bg_job.industry_id
LEFT JOIN winnow_posting ON winnow_posting.source_id = bg_job.source_id
WHERE bg_job.id IN (:ids) ORDER BY bg_job.id

-- name: job_report_regions
SELECT job_id, region_code, bg_china_regions_code.name FROM bg_job_region_relation
LEFT JOIN bg_china_regions_code ON bg_china_regions_code.code = region_code
WHERE job_id IN (:ids) ORDER BY bg_job_region_relation.id

-- name: job_report_skills
SELECT job_id, skill_tag_id, bg_skill_tag.name FROM bg_job_skill_tag_relation
LEFT JOIN bg_skill_tag ON bg_skill_tag.id = skill_tag_id
WHERE job_id IN (:ids) ORDER BY bg_job_skill_tag_relation.id

-- name: company_page
SELECT id FROM bg_company WHERE id > :after ORDER BY id LIMIT :count

-- name: company_report
SELECT id, short_name, {company_profile_columns}, logo_url, status, winnow_company.supplied_fields
FROM bg_company LEFT JOIN winnow_company ON winnow_company.company_id = id
WHERE id IN (:ids) ORDER BY id
