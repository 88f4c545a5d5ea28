-- Followed by "= ROW_ID) IN (:origins)". As a scalar subquery it is one index look-up for each row on
-- every planner; the sum keeps MAX from being planned as a walk along the primary key.
-- name: origin_of
(SELECT MAX(winnow_arrival.origin_id + 0) FROM winnow_arrival WHERE winnow_arrival.source_id

-- name: posting_task_in_scope
AND (:everything = 1 OR {origin_of} = winnow_task.subject_id) IN (:origins))

-- name: posting_due
{due_tasks} {posting_task_in_scope} {due_order}
-- name: posting_pending
{pending_tasks} {posting_task_in_scope} LIMIT 1
-- name: skills_due
{posting_due}
-- name: skills_pending
{posting_pending}

-- name: posting_is_wanted
is_valid = 1 AND id <= {max_id} AND {live:app_job_data}
-- name: posting_in_scope
(:everything = 1 OR id >= :first_row AND {origin_of} = app_job_data.id) IN (:origins))

-- name: posting_waiting
SELECT id FROM app_job_data WHERE clean_status = 0 AND id > :after AND {posting_is_wanted} AND {posting_in_scope}
ORDER BY id LIMIT :count {skip_locked}
-- Apart, and in the order of the index, as no planner reads "0 or NULL" from it in the order of the ids.
-- name: posting_unset
SELECT id FROM app_job_data WHERE clean_status IS NULL AND {posting_is_wanted} AND {posting_in_scope}
ORDER BY clean_status, is_valid, id LIMIT :count {skip_locked}

-- name: posting_park_past_max_id
UPDATE app_job_data SET clean_status = 4, updated_at = {now}
WHERE id > {max_id} AND COALESCE(clean_status, 0) = 0 AND is_valid + 0 = 1 AND {live:app_job_data}

-- name: posting_startable
SELECT id FROM app_job_data
WHERE id IN (:ids) AND COALESCE(clean_status, 0) IN (0, 1) AND is_valid + 0 = 1 AND {live:app_job_data}
ORDER BY id {for_update}

-- name: posting_set_status
UPDATE app_job_data SET clean_status = :status, updated_at = {now} WHERE id IN (:ids)
-- name: posting_start
UPDATE app_job_data SET clean_status = 1, updated_at = {now} WHERE id IN (:ids)

-- The sum keeps planners on the primary key, whatever their statistics say of the status.
-- name: postings_in_progress
WHERE id IN (:ids) AND clean_status + 0 = 1
-- name: posting_held
SELECT id FROM app_job_data {postings_in_progress} ORDER BY id {for_update}
-- name: posting_release
UPDATE app_job_data SET clean_status = 0, updated_at = {now} {postings_in_progress}
-- name: posting_park
UPDATE app_job_data SET clean_status = 4, updated_at = {now} {postings_in_progress}
-- name: posting_unpark
UPDATE app_job_data SET clean_status = 0, updated_at = {now} WHERE id IN (:ids) AND clean_status + 0 = 4
-- name: posting_touch
UPDATE app_job_data SET updated_at = {now} {postings_in_progress}

-- name: posting_has_task
EXISTS (SELECT 1 FROM winnow_task WHERE winnow_task.kind = 'posting' AND winnow_task.subject_id = app_job_data.id)
-- name: posting_ours
SELECT id FROM app_job_data WHERE clean_status = 1 AND {posting_has_task}
-- name: posting_abandoned
SELECT id FROM app_job_data
WHERE clean_status = 1 AND updated_at < {ten_minutes_ago} AND NOT {posting_has_task}
  AND id <= {max_id} AND {live:app_job_data}
ORDER BY id LIMIT :count {skip_locked}

-- name: raw_columns
app_job_data.job_title, app_job_data.salary, app_job_data.location, app_job_data.company,
app_job_data.experience, app_job_data.education, app_job_data.description, app_job_data.detail_url

-- name: posting_load
SELECT {raw_columns}, app_job_data.id, bg_job.id, winnow_posting.redo, winnow_origin.source, winnow_anomaly.id,
  winnow_posting.job_id, winnow_posting.raw_digest, winnow_posting.vacancy_id, winnow_posting.seen_ms,
  app_job_data.created_at, winnow_arrival.crawled_at, winnow_arrival.posted_at, winnow_arrival.site
FROM app_job_data
LEFT JOIN bg_job ON bg_job.source_id = app_job_data.id
LEFT JOIN winnow_posting ON winnow_posting.source_id = app_job_data.id
LEFT JOIN winnow_anomaly ON winnow_anomaly.subject_id = app_job_data.id AND winnow_anomaly.kind = 'posting'
LEFT JOIN winnow_origin ON winnow_origin.id = {origin_of} = app_job_data.id)
LEFT JOIN winnow_arrival ON winnow_arrival.source_id = app_job_data.id AND winnow_arrival.origin_id + 0 = winnow_origin.id
WHERE app_job_data.id IN (:ids)

-- name: posting_record
INSERT INTO winnow_posting (
  source_id, job_id, engine, model, discard_reason, salary_min, salary_max, salary_period, salary_months,
  category_is_fallback, flags, field_digests, skill_digest, raw_digest, url_digest, {sighting_columns},
  finished_at, finished_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {now}, {now_ms})
ON CONFLICT (source_id) DO UPDATE SET
  job_id = excluded.job_id, engine = excluded.engine, model = excluded.model,
  discard_reason = excluded.discard_reason, salary_min = excluded.salary_min, salary_max = excluded.salary_max,
  salary_period = excluded.salary_period, salary_months = excluded.salary_months,
  category_is_fallback = excluded.category_is_fallback, flags = excluded.flags,
  field_digests = excluded.field_digests, skill_digest = excluded.skill_digest, raw_digest = excluded.raw_digest,
  url_digest = excluded.url_digest, {sighting_assignments}, redo = 0, checked_at = NULL,
  finished_at = excluded.finished_at, finished_ms = excluded.finished_ms

-- name: posting_redo
UPDATE winnow_posting SET redo = 1 WHERE source_id IN (:ids)

-- name: origin_first_row
SELECT MIN(source_id + 0) FROM winnow_arrival WHERE origin_id IN (:origins)

-- name: posting_last_row
SELECT MAX(id) FROM app_job_data WHERE id <= {max_id}

-- name: arrival_insert
INSERT INTO winnow_arrival (origin_id, place, line, extra, crawled_at, posted_at, site, source_id)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)

-- name: posting_append
INSERT INTO app_job_data (
  job_title, salary, location, company, experience, education, description, detail_url,
  is_valid, clean_status, created_at, updated_at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, {now}, {now}) {returning_id}

-- name: posting_keep_job
UPDATE winnow_posting SET redo = 0, raw_digest = :raw_digest WHERE source_id = :id
