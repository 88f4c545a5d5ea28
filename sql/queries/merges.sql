-- name: sightings_of_job
SELECT source_id, vacancy_id, text_key, seen_ms, link FROM winnow_posting WHERE job_id = :job AND vacancy_id IS NOT NULL
-- name: job_seen_in_row
SELECT job_id, vacancy_id FROM winnow_posting WHERE source_id = :id AND job_id IS NOT NULL

-- name: merge_sightings
UPDATE winnow_posting SET job_id = :into WHERE job_id = :job
-- name: move_sightings
UPDATE winnow_posting SET job_id = :job, vacancy_id = COALESCE(:vacancy, vacancy_id) WHERE source_id IN (:ids)
-- name: merge_note
UPDATE winnow_posting SET discard_reason = :note WHERE source_id = :id

-- name: job_is_uncompared
source_id IS NOT NULL AND {live:bg_job} AND NOT EXISTS (
  SELECT 1 FROM winnow_posting WHERE winnow_posting.source_id = bg_job.source_id AND winnow_posting.vacancy_id IS NOT NULL)
-- name: has_uncompared_jobs
SELECT 1 FROM bg_job WHERE {job_is_uncompared} LIMIT 1
-- name: stored_jobs_page
SELECT id FROM bg_job WHERE id > :after AND CASE WHEN status = 0 THEN 1 ELSE 0 END = :is_listed AND {job_is_uncompared}
ORDER BY id LIMIT :count
-- name: stored_jobs
SELECT bg_job.id, bg_job.source_id, bg_job.title, bg_company.short_name, bg_job.description, bg_job.requirement,
  bg_job.bonus, bg_job.source_url, winnow_posting.unlisted,
  COALESCE(winnow_posting.seen_ms, winnow_posting.finished_ms), winnow_posting.vacancy_id
FROM bg_job
LEFT JOIN bg_company ON bg_company.id = bg_job.company_id
LEFT JOIN winnow_posting ON winnow_posting.source_id = bg_job.source_id
WHERE bg_job.id IN (:ids) ORDER BY bg_job.id

-- A pair whose jobs are not both there, or have been merged, waits for nobody.
-- name: likely_jobs
SELECT l.id, l.shared_percent, newer.job_id, older.job_id FROM winnow_likely l
JOIN winnow_vacancy newer ON newer.id = l.newer_id JOIN winnow_vacancy older ON older.id = l.older_id
WHERE l.kind = 'job' AND l.id < :before
  AND newer.job_id <> 0 AND older.job_id <> 0 AND newer.merged_into = 0 AND older.merged_into = 0
ORDER BY l.id DESC LIMIT :count
-- name: likely_companies
SELECT id, shared_percent, newer_id, older_id FROM winnow_likely WHERE kind = 'company' AND id < :before
ORDER BY id DESC LIMIT :count
-- name: likely_lock
SELECT kind, newer_id, older_id FROM winnow_likely WHERE id = :id {for_update}
-- name: likely_delete
DELETE FROM winnow_likely WHERE id = :id

-- name: names_of_companies
SELECT company_id, name_digest, name, former_company_id FROM winnow_company_name WHERE company_id IN (:ids)
ORDER BY name_digest
-- name: company_names_move
UPDATE winnow_company_name SET company_id = :into, decided_by = 'person', former_company_id = NULL
WHERE name_digest IN (:digests)
-- name: company_holding_names_of
SELECT company_id FROM winnow_company_name WHERE name_digest IN (:digests) AND former_company_id = :id
-- name: moved_job_put
INSERT INTO winnow_moved_job (former_company_id, job_id) VALUES (?, ?) ON CONFLICT (former_company_id, job_id) DO NOTHING
-- name: moved_jobs
SELECT job_id FROM winnow_moved_job WHERE former_company_id = :id ORDER BY job_id
-- name: moved_jobs_forget
DELETE FROM winnow_moved_job WHERE former_company_id = :id
-- name: crawled_names_of_jobs
SELECT bg_job.id, (SELECT app_job_data.company FROM app_job_data WHERE app_job_data.id = bg_job.source_id + 0)
FROM bg_job WHERE bg_job.company_id = :id ORDER BY bg_job.id
-- name: company_short_names
SELECT id, short_name FROM bg_company WHERE id IN (:ids) ORDER BY id
-- name: company_name_offer
{company_name_insert} ON CONFLICT (name_digest) DO NOTHING

-- name: company_clues
SELECT bg_company.id, bg_company.short_name, bg_company.name,
  (SELECT MIN(bg_china_regions_code.name) FROM bg_china_regions_code WHERE bg_china_regions_code.code =
    (SELECT MIN(bg_job_region_relation.region_code) FROM bg_job_region_relation WHERE bg_job_region_relation.job_id =
      (SELECT bg_job.id FROM bg_job WHERE bg_job.company_id = bg_company.id ORDER BY bg_job.source_id LIMIT 1)))
FROM bg_company WHERE bg_company.id IN (:ids)
