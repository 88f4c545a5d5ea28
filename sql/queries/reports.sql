-- name: story_row
SELECT app_job_data.id, {raw_columns}, app_job_data.is_valid, COALESCE(app_job_data.clean_status, 0)
FROM app_job_data WHERE id = :id AND {live:app_job_data}

-- name: story_arrival
SELECT name, line FROM winnow_arrival JOIN winnow_origin ON winnow_origin.id = origin_id WHERE source_id = :id

-- name: story_result
SELECT engine, model, discard_reason, job_id FROM winnow_posting WHERE source_id = :id

-- name: story_tasks
SELECT kind, attempts, waits_on, owner, last_error FROM winnow_task
WHERE kind IN ('posting', 'skills') AND subject_id = :id

-- name: job_of_source
SELECT id FROM bg_job WHERE source_id = :id AND {live:bg_job}

-- name: row_that_made_job
SELECT bg_job.source_id FROM bg_job
WHERE bg_job.id = (SELECT winnow_posting.job_id FROM winnow_posting WHERE winnow_posting.source_id = :id)
-- name: jobs_of_rows
SELECT source_id, job_id FROM winnow_posting WHERE source_id IN (:ids) AND job_id IS NOT NULL

-- name: job_page
SELECT id FROM bg_job WHERE id > :after AND {live:bg_job} ORDER BY id LIMIT :count

-- name: job_report
SELECT bg_job.id, bg_job.source_id, {job_fields}, bg_job.status, bg_company.short_name, bg_job_category.name,
  bg_industry.name, winnow_posting.salary_min, winnow_posting.salary_max, winnow_posting.salary_period,
  winnow_posting.salary_months, winnow_posting.engine, winnow_posting.category_is_fallback, winnow_posting.flags,
  (SELECT winnow_arrival.extra FROM winnow_arrival WHERE winnow_arrival.source_id = winnow_posting.source_id
    ORDER BY winnow_arrival.origin_id + 0 DESC LIMIT 1)
FROM bg_job
LEFT JOIN bg_company ON bg_company.id = bg_job.company_id
LEFT JOIN bg_job_category ON bg_job_category.id = bg_job.category_id
LEFT JOIN bg_industry ON bg_industry.id = bg_job.industry_id
LEFT JOIN winnow_posting ON winnow_posting.source_id = bg_job.source_id
WHERE bg_job.id IN (:ids) ORDER BY bg_job.id

-- name: job_report_regions
SELECT bg_job_region_relation.job_id, bg_job_region_relation.region_code,
  (SELECT MIN(bg_china_regions_code.name) FROM bg_china_regions_code
    WHERE bg_china_regions_code.code = bg_job_region_relation.region_code)
FROM bg_job_region_relation WHERE bg_job_region_relation.job_id IN (:ids) AND {live:bg_job_region_relation}
ORDER BY bg_job_region_relation.id

-- name: job_report_skills
SELECT bg_job_skill_tag_relation.job_id, bg_job_skill_tag_relation.skill_tag_id,
  (SELECT bg_skill_tag.name FROM bg_skill_tag WHERE bg_skill_tag.id = bg_job_skill_tag_relation.skill_tag_id)
FROM bg_job_skill_tag_relation WHERE bg_job_skill_tag_relation.job_id IN (:ids) AND {live:bg_job_skill_tag_relation}
ORDER BY bg_job_skill_tag_relation.id

-- name: company_page
SELECT id FROM bg_company WHERE id > :after AND {live:bg_company} ORDER BY id LIMIT :count

-- name: company_report
SELECT id, short_name, {company_profile_columns}, logo_url, status, winnow_company.supplied_fields
FROM bg_company LEFT JOIN winnow_company ON winnow_company.company_id = id
WHERE id IN (:ids) ORDER BY id
