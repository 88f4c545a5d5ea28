-- name: sources_with_anomalies
SELECT DISTINCT name FROM winnow_tally
WHERE dimension = :dimension AND hours = 1 AND first_hour >= :first AND name <> ''
  AND flagged + quarantined + parked > 0
-- name: sources_gone_quiet
SELECT name FROM winnow_tally WHERE dimension = :dimension AND hours = 24 AND first_hour >= :first AND name <> ''
GROUP BY name
HAVING COUNT(DISTINCT first_hour) >= :days AND SUM(seen) >= :records
  AND MAX(last_seen_ms) BETWEEN :earliest_ms AND :latest_ms
-- name: source_hours
SELECT name, first_hour, SUM(seen), SUM(flagged + quarantined + parked), MAX(last_seen_ms) FROM winnow_tally
WHERE dimension = :dimension AND hours = 1 AND first_hour IN (:first_hours) AND name IN (:names)
GROUP BY first_hour, name ORDER BY first_hour
-- name: source_owners
SELECT DISTINCT owner FROM winnow_tally
WHERE dimension = :dimension AND hours = 1 AND first_hour IN (:first_hours) AND name = :name
  AND flagged + quarantined + parked >= :anomalies
-- name: types_of_owners
SELECT DISTINCT name FROM winnow_tally
WHERE dimension = 'type' AND hours = 1 AND first_hour = :first_hour AND owner IN (:owners)

-- name: latest_calls
SELECT endpoint, result, MAX(id) FROM winnow_call WHERE id >= :first_id AND in_batch = 0 GROUP BY endpoint, result

-- name: watch_add
INSERT INTO winnow_watch (first_hour, watched_ms) VALUES (?, ?)
ON CONFLICT (first_hour) DO UPDATE SET watched_ms = winnow_watch.watched_ms + excluded.watched_ms
-- name: watched_hours
SELECT first_hour FROM winnow_watch WHERE watched_ms >= :least_ms

-- name: alert_columns
id, kind, dimension, name, state, opened_ms, ended_ms, clear_since_ms, since_ms, seen, anomalies, usual_rate,
limit_rate, mark_hour, mark_seen, mark_anomalies, reason, title
-- name: alerts_current
SELECT {alert_columns} FROM winnow_alert WHERE ended_ms IS NULL OR ended_ms >= :ended_ms ORDER BY id
-- name: alerts_page
SELECT {alert_columns} FROM winnow_alert WHERE id < :before AND state IN (:states) AND (:anyone = 1 OR EXISTS (
  SELECT 1 FROM winnow_alert_person WHERE alert_id = winnow_alert.id AND person = :person))
ORDER BY id DESC LIMIT :count
-- name: alert_insert
INSERT INTO winnow_alert (kind, dimension, name, state, opened_ms) VALUES (?, ?, ?, ?, ?) {returning_id}
-- name: alert_update
UPDATE winnow_alert SET state = :state, opened_ms = :opened_ms, ended_ms = :ended_ms,
  clear_since_ms = :clear_since_ms, since_ms = :since_ms, seen = :seen, anomalies = :anomalies,
  usual_rate = :usual, limit_rate = :limit, mark_hour = :mark_hour, mark_seen = :mark_seen,
  mark_anomalies = :mark_anomalies, reason = :reason, title = COALESCE(title, :title)
WHERE id = :id
-- name: alerts_delete
DELETE FROM winnow_alert WHERE id IN (:ids)
-- name: alert_people_insert
INSERT INTO winnow_alert_person (alert_id, person) VALUES (?, ?)
-- name: alert_people
SELECT alert_id, person FROM winnow_alert_person WHERE alert_id IN (:ids) ORDER BY alert_id, person
-- name: alert_routes
SELECT DISTINCT route FROM winnow_notice WHERE alert_id = :id
-- name: alert_messages
SELECT alert_id, route, event, state, error FROM winnow_notice WHERE alert_id IN (:ids) ORDER BY id

-- name: notice_insert
INSERT INTO winnow_notice (route, alert_id, event, title, body, link, created_ms, state)
VALUES (?, ?, ?, ?, ?, ?, {now_ms}, 'waiting')
-- name: waiting_routes
SELECT DISTINCT route FROM winnow_notice WHERE state = 'waiting'
-- name: waiting_notices
SELECT id, alert_id, event, title, body, link FROM winnow_notice WHERE state = 'waiting' AND route IN (:routes)
ORDER BY id LIMIT :count
-- name: notices_settle
UPDATE winnow_notice SET state = :state, error = :error WHERE id IN (:ids)

-- name: addresses_busy
SELECT digest FROM winnow_address WHERE free_ms > {now_ms}
-- name: address_create
INSERT INTO winnow_address (digest, free_ms, failures) VALUES (?, 0, 0) ON CONFLICT (digest) DO NOTHING
-- name: address_claim
UPDATE winnow_address SET free_ms = {now_ms} + :wait_ms WHERE digest = :digest AND free_ms <= {now_ms}
-- name: address_failures
SELECT failures FROM winnow_address WHERE digest = :digest
-- name: address_release
UPDATE winnow_address SET free_ms = {now_ms} + :wait_ms, failures = :failures WHERE digest = :digest

-- name: notices_expire
UPDATE winnow_notice SET state = 'failed', error = COALESCE(error, 'it had no address, or Winnow was not running')
WHERE state = 'waiting' AND created_ms < :before_ms
-- name: old_alerts
SELECT id FROM winnow_alert WHERE ended_ms < :before_ms LIMIT :count
-- name: old_alert_people_delete
DELETE FROM winnow_alert_person WHERE alert_id IN (:ids)
-- name: old_alert_notices_delete
DELETE FROM winnow_notice WHERE alert_id IN (:ids)
-- name: old_digests_delete
DELETE FROM winnow_notice WHERE alert_id = 0 AND created_ms < :before_ms
-- name: old_addresses_delete
DELETE FROM winnow_address WHERE free_ms < :before_ms
-- name: old_watch_delete
DELETE FROM winnow_watch WHERE first_hour < :first_hour
