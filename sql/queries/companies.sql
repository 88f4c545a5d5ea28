-- name: company_in_scope
EXISTS (SELECT 1 FROM bg_job
  WHERE bg_job.source_id >= :first_row AND {origin_of} = bg_job.source_id) IN (:origins) AND bg_job.company_id

-- name: company_task_in_scope
AND (:everything = 1 OR {company_in_scope} = winnow_task.subject_id))
-- name: company_due
{due_tasks} {company_task_in_scope} {due_order}
-- name: company_pending
{pending_tasks} {company_task_in_scope} LIMIT 1

-- name: company_has_task
EXISTS (SELECT 1 FROM winnow_task WHERE winnow_task.kind = 'company' AND winnow_task.subject_id = bg_company.id)

-- name: company_is_wanted
bg_company.id <= {max_id} AND {live:bg_company}

-- name: company_waiting
SELECT id FROM bg_company
WHERE status = 0 AND {company_is_wanted} AND NOT {company_has_task}
  AND (:everything = 1 OR {company_in_scope} = bg_company.id))
ORDER BY id LIMIT :count {skip_locked}

-- The sums make planners start from the jobs.
-- name: company_waiting_in_small_scope
SELECT id FROM bg_company WHERE status + 0 = 0 AND {company_is_wanted} AND NOT {company_has_task} AND id IN (
  SELECT bg_job.company_id + 0 FROM bg_job
  WHERE bg_job.source_id >= :first_row AND {origin_of} = bg_job.source_id) IN (:origins))
ORDER BY id + 0 LIMIT :count {skip_locked}

-- name: company_startable
SELECT id FROM bg_company WHERE id IN (:ids) AND status + 0 IN (0, 3) AND {live:bg_company} ORDER BY id {for_update}
-- name: company_start
UPDATE bg_company SET status = 3, update_time = {now} WHERE id IN (:ids)

-- name: companies_in_progress
WHERE id IN (:ids) AND status + 0 = 3
-- name: company_held
SELECT id FROM bg_company {companies_in_progress} AND {live:bg_company} ORDER BY id {for_update}
-- name: company_release
UPDATE bg_company SET status = 0, update_time = {now} {companies_in_progress}
-- Status 4 means unknown to the model, so a parked company is incomplete, and its task holds it back.
-- name: company_park
{company_release}
-- name: company_touch
UPDATE bg_company SET update_time = {now} {companies_in_progress}

-- name: company_ours
SELECT id FROM bg_company WHERE status = 3 AND {company_has_task}
-- name: company_abandoned
SELECT id FROM bg_company WHERE status = 3 AND update_time < {ten_minutes_ago} AND NOT {company_has_task}
  AND {company_is_wanted}
ORDER BY id LIMIT :count {skip_locked}

-- name: company_load
SELECT id, short_name FROM bg_company WHERE id IN (:ids)

-- name: company_profile_columns
name, region_code, company_type, industry_id, tags, summary, description, founded_year, address, scale,
website, financing_stage, latest_valuation, news

-- name: company_profiles
SELECT {company_profile_columns}, id, short_name, winnow_company.supplied_fields
FROM bg_company LEFT JOIN winnow_company ON winnow_company.company_id = bg_company.id
WHERE id IN (:ids) ORDER BY id

-- name: company_complete
UPDATE bg_company SET
  name = :name, region_code = :region_code, company_type = :company_type, industry_id = :industry_id,
  tags = :tags, summary = :summary, description = :description, founded_year = :founded_year,
  address = :address, scale = :scale, website = :website, financing_stage = :financing_stage,
  latest_valuation = :latest_valuation, news = :news, status = :status, update_time = {now}
WHERE id = :id

-- name: company_record
INSERT INTO winnow_company (company_id, model, supplied_fields, finished_ms) VALUES (?, ?, ?, {now_ms})
ON CONFLICT (company_id) DO UPDATE SET
  model = excluded.model, supplied_fields = excluded.supplied_fields, finished_ms = excluded.finished_ms
-- name: company_supplied
SELECT supplied_fields FROM winnow_company WHERE company_id = :id

-- name: company_names
SELECT winnow_company_name.name_digest, winnow_company_name.company_id,
  (SELECT bg_company.id FROM bg_company WHERE bg_company.id = winnow_company_name.company_id AND {live:bg_company}),
  winnow_company_name.decided_by
FROM winnow_company_name
WHERE winnow_company_name.name_digest IN (:digests)

-- name: company_by_short_name
SELECT id, short_name FROM bg_company WHERE short_name IN (:names) AND {company_is_wanted} ORDER BY id

-- name: company_insert
INSERT INTO bg_company (id, short_name, status, create_time, update_time) VALUES (?, ?, 0, {now}, {now})

-- A plain insert: losing a race for a name fails the transaction, and its repeat finds the winner.
-- name: company_name_insert
INSERT INTO winnow_company_name (name_digest, name, company_id, decided_by) VALUES (?, ?, ?, ?)
-- name: company_name_replace
DELETE FROM winnow_company_name WHERE name_digest = :digest AND company_id = :company_id
