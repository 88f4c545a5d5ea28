-- name: job_dates
SELECT bg_job.id, bg_job.update_time, winnow_posting.job_id, winnow_vacancy.unlisted,
  COALESCE(winnow_vacancy.first_seen_ms, winnow_posting.seen_ms, winnow_posting.finished_ms),
  COALESCE(winnow_vacancy.last_seen_ms, winnow_posting.seen_ms, winnow_posting.finished_ms),
  COALESCE(winnow_vacancy.posted_ms, winnow_posting.posted_ms)
FROM bg_job
LEFT JOIN winnow_posting ON winnow_posting.source_id = bg_job.source_id
LEFT JOIN winnow_vacancy ON winnow_vacancy.id = winnow_posting.vacancy_id
WHERE bg_job.id IN (:ids)

-- name: job_links
SELECT job_id, site, link, COUNT(*) FROM winnow_posting WHERE job_id IN (:ids)
GROUP BY job_id, site, link ORDER BY MIN(source_id + 0)

-- name: job_update_times
SELECT id, update_time FROM bg_job WHERE id IN (:ids)

-- name: categories_with_parents
SELECT id, name, parent_id FROM bg_job_category WHERE id IN (:ids)
-- name: region_names
SELECT code, name FROM bg_china_regions_code WHERE code IN (:codes)

-- name: story_sightings
SELECT source_id, seen_ms, site, link FROM winnow_posting WHERE job_id = :job ORDER BY source_id + 0 DESC LIMIT 100
