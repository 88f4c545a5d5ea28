-- name: vacancy_keys
SELECT digest, vacancy_ids FROM winnow_vacancy_key WHERE digest IN (:digests)
-- name: vacancy_keys_lock
{vacancy_keys} ORDER BY digest {for_update}
-- name: vacancy_key_insert
INSERT INTO winnow_vacancy_key (digest, vacancy_ids) VALUES (?, ?)
-- name: vacancy_key_offer
{vacancy_key_insert} ON CONFLICT (digest) DO NOTHING
-- name: vacancy_key_put
{vacancy_key_insert} ON CONFLICT (digest) DO UPDATE SET vacancy_ids = excluded.vacancy_ids

-- name: likenesses
SELECT winnow_vacancy.id, winnow_likeness.likeness FROM winnow_vacancy
LEFT JOIN winnow_likeness ON winnow_likeness.vacancy_id = winnow_vacancy.id WHERE winnow_vacancy.id IN (:ids)
-- name: likeness_put
INSERT INTO winnow_likeness (vacancy_id, likeness) VALUES (?, ?)
ON CONFLICT (vacancy_id) DO UPDATE SET likeness = excluded.likeness

-- name: vacancy_columns
id, job_id, merged_into, reading_ms, reading_row, first_seen_ms, last_seen_ms, last_row, closed_ms, closed_row,
posted_ms, text_key, version, unlisted, is_taken_down
-- name: vacancies_lock
SELECT {vacancy_columns} FROM winnow_vacancy WHERE id IN (:ids) ORDER BY id {for_update}
-- name: vacancy_put
INSERT INTO winnow_vacancy ({vacancy_columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
  job_id = excluded.job_id, merged_into = excluded.merged_into, reading_ms = excluded.reading_ms,
  reading_row = excluded.reading_row, first_seen_ms = excluded.first_seen_ms, last_seen_ms = excluded.last_seen_ms,
  last_row = excluded.last_row, closed_ms = excluded.closed_ms, closed_row = excluded.closed_row,
  posted_ms = excluded.posted_ms, text_key = excluded.text_key, version = excluded.version,
  unlisted = excluded.unlisted, is_taken_down = excluded.is_taken_down
-- name: vacancy_job
SELECT job_id FROM winnow_vacancy WHERE id = :id
-- name: vacancies_unseen
SELECT id FROM winnow_vacancy WHERE unlisted = 0 AND last_seen_ms < :before_ms ORDER BY last_seen_ms LIMIT :count

-- name: sources_of_jobs
SELECT id, source_id FROM bg_job WHERE id IN (:ids) AND {live:bg_job}
-- name: jobs_listed
SELECT id FROM bg_job WHERE id IN (:ids) AND status = 0 ORDER BY id {for_update}
-- name: jobs_set_status
UPDATE bg_job SET status = :to, update_time = {now} WHERE id IN (:ids) AND status = :from

-- A row that waits for a provider's batch has neither an owner nor a time.
-- name: rows_being_read
SELECT subject_id FROM winnow_task WHERE kind = 'posting' AND subject_id IN (:ids)
  AND (owner IS NOT NULL OR not_before_ms IS NULL AND waits_on <> 'retry')

-- name: sighting_columns
vacancy_id, text_key, seen_ms, posted_ms, site, link
-- name: sighting_assignments
vacancy_id = excluded.vacancy_id, text_key = excluded.text_key, seen_ms = excluded.seen_ms,
posted_ms = excluded.posted_ms, site = excluded.site, link = excluded.link

-- What is known of a job that was made from the row stays. MySQL assigns in this order.
-- name: sighting_record
INSERT INTO winnow_posting (source_id, job_id, engine, raw_digest, {sighting_columns}, finished_at, finished_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {now}, {now_ms})
ON CONFLICT (source_id) DO UPDATE SET
  engine = CASE WHEN winnow_posting.job_id IS NULL THEN excluded.engine ELSE winnow_posting.engine END,
  discard_reason = CASE WHEN winnow_posting.job_id IS NULL THEN NULL ELSE winnow_posting.discard_reason END,
  job_id = excluded.job_id, raw_digest = excluded.raw_digest, {sighting_assignments}, redo = 0

-- name: sighting_review
UPDATE winnow_posting SET redo = 2 WHERE source_id IN (:ids) AND redo = 0

-- name: refresh_record
UPDATE winnow_posting SET field_digests = :digests, salary_min = :least, salary_max = :most, salary_period = :period,
  salary_months = :months
WHERE source_id = :id

-- name: vacancies_of_rows
SELECT source_id, vacancy_id FROM winnow_posting WHERE source_id IN (:ids) AND vacancy_id IS NOT NULL AND job_id IS NOT NULL
-- name: job_has_valid_row
SELECT 1 FROM winnow_posting JOIN app_job_data ON app_job_data.id = winnow_posting.source_id
WHERE winnow_posting.job_id = :id AND app_job_data.is_valid + 0 = 1 AND {live:app_job_data} LIMIT 1

-- name: likely_insert
INSERT INTO winnow_likely (kind, newer_id, older_id, shared_percent) VALUES (?, ?, ?, ?)

-- name: clock_in_zone
SELECT {now_ms}, {now}
