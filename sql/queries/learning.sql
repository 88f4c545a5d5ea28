-- name: lesson_touch
INSERT INTO winnow_lesson (digest, name, type, target, is_on, touched_ms) VALUES (?, ?, ?, ?, ?, {now_ms})
ON CONFLICT (digest) DO UPDATE SET
  type = excluded.type, target = excluded.target, is_on = excluded.is_on, touched_ms = excluded.touched_ms
-- name: lesson_columns
SELECT digest, name, type, target, is_on, touched_ms, version, examples, trained_to, watched_from, stopped_ms,
  teachers, certificate FROM winnow_lesson
-- name: lessons_in_use
{lesson_columns} ORDER BY is_on DESC, touched_ms DESC LIMIT :count
-- name: lesson_by_key
{lesson_columns} WHERE digest = :lesson

-- name: lesson_delete_untouched
DELETE FROM winnow_lesson WHERE digest = :lesson AND touched_ms = :touched_ms
  AND NOT EXISTS (SELECT 1 FROM winnow_example WHERE lesson = :lesson AND teacher = '(file)')
-- name: lesson_take
UPDATE winnow_lesson SET trainer = :node
WHERE digest = :lesson AND version = :version AND (trainer = :node OR trainer NOT IN (SELECT id FROM winnow_node))
-- name: lesson_save
UPDATE winnow_lesson SET trainer = 0, version = version + 1, examples = :examples, trained_to = :trained_to,
  teachers = :teachers, certificate = :certificate
WHERE digest = :lesson AND version = :version
-- name: lesson_withdraw
UPDATE winnow_lesson SET trainer = 0, version = version + 1, examples = 0, trained_to = 0, certificate = NULL,
  watched_from = :watched_from, stopped_ms = {now_ms}
WHERE digest = :lesson AND version = :version

-- name: classifier_put
INSERT INTO winnow_classifier (lesson, weights) VALUES (?, ?)
-- name: classifier_delete
DELETE FROM winnow_classifier WHERE lesson = :lesson
-- name: classifier_load
SELECT weights FROM winnow_classifier WHERE lesson = :lesson
-- name: classifier_of_version
SELECT c.weights FROM winnow_classifier c JOIN winnow_lesson l ON l.digest = c.lesson
WHERE c.lesson = :lesson AND l.version = :version

-- A text keeps its first role, so that none which has trained will certify. A person outranks a file, and both
-- a model. MySQL assigns in order, so the teacher comes last.
-- name: example_is_outranked
excluded.teacher = '(person)' OR winnow_example.teacher NOT IN ('(person)', '(file)')
-- name: example_put
INSERT INTO winnow_example (lesson, digest, teacher, is_audit, agreed, label, excerpt) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (lesson, digest) DO UPDATE SET
  label = CASE WHEN {example_is_outranked} THEN excluded.label ELSE winnow_example.label END,
  teacher = CASE WHEN {example_is_outranked} THEN excluded.teacher ELSE winnow_example.teacher END
-- name: examples_of_lesson
FROM winnow_example WHERE lesson = :lesson AND is_audit IN (0, 1)
-- name: examples_added
SELECT COUNT(*), MAX(id) {examples_of_lesson} AND id > :after
-- name: examples_newest
SELECT id, teacher, is_audit, label, excerpt {examples_of_lesson} ORDER BY id DESC LIMIT :count
-- name: examples_oldest_kept
SELECT id {examples_of_lesson} ORDER BY id DESC LIMIT 1 OFFSET :count
-- name: examples_by_people_before
SELECT id, teacher, is_audit, label, excerpt {examples_of_lesson} AND id < :id AND teacher = '(person)' LIMIT :count
-- name: examples_forget
DELETE {examples_of_lesson} AND id < :id AND teacher <> '(person)'
-- name: examples_forget_file
DELETE {examples_of_lesson} AND teacher = '(file)'
-- name: examples_watched
SELECT id, agreed FROM winnow_example WHERE lesson = :lesson AND is_audit = 1 AND id > :after AND agreed IS NOT NULL
ORDER BY id DESC LIMIT :count

-- name: lesson_day_add
INSERT INTO winnow_lesson_day (lesson, day, local_rows, asked_rows, audits, agreed, saved_tokens, asked_tokens)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (lesson, day) DO UPDATE SET
  local_rows = winnow_lesson_day.local_rows + excluded.local_rows,
  asked_rows = winnow_lesson_day.asked_rows + excluded.asked_rows,
  audits = winnow_lesson_day.audits + excluded.audits, agreed = winnow_lesson_day.agreed + excluded.agreed,
  saved_tokens = winnow_lesson_day.saved_tokens + excluded.saved_tokens,
  asked_tokens = winnow_lesson_day.asked_tokens + excluded.asked_tokens
-- name: lesson_days
SELECT day, local_rows, asked_rows, audits, agreed, saved_tokens, asked_tokens FROM winnow_lesson_day
WHERE lesson = :lesson AND day >= :first ORDER BY day
-- name: lesson_days_delete
DELETE FROM winnow_lesson_day WHERE lesson = :lesson
-- name: price_of_documents
SELECT SUM(money), SUM(input_tokens + output_tokens) FROM (
  SELECT money, input_tokens, output_tokens FROM winnow_call WHERE topic = 'documents' AND id > :after
  ORDER BY id DESC LIMIT 200) latest

-- name: filed_jobs_page
SELECT id FROM bg_job WHERE id < :before AND id > :after ORDER BY id DESC LIMIT :count
-- What the built-in extractor filed would only teach it its own answers.
-- name: filed_jobs
SELECT bg_job.title, SUBSTR(bg_job.description, 1, :chars), SUBSTR(bg_job.requirement, 1, :chars), bg_job.category_id
FROM bg_job WHERE bg_job.id IN (:ids) AND {live:bg_job} AND NOT EXISTS (
  SELECT 1 FROM winnow_posting WHERE winnow_posting.job_id = bg_job.id AND winnow_posting.engine = 'builtin')
ORDER BY bg_job.id DESC
