-- The mark says up to which record a rate has been judged.
CREATE TABLE winnow_alert (
  id {own_id},
  kind VARCHAR(10) NOT NULL,
  dimension VARCHAR(10) NOT NULL,
  name VARCHAR(255) NOT NULL,
  state VARCHAR(10) NOT NULL,
  opened_ms BIGINT NOT NULL,
  ended_ms BIGINT,
  clear_since_ms BIGINT NOT NULL DEFAULT 0,
  since_ms BIGINT NOT NULL DEFAULT 0,
  seen BIGINT NOT NULL DEFAULT 0,
  anomalies BIGINT NOT NULL DEFAULT 0,
  usual_rate DOUBLE PRECISION NOT NULL DEFAULT 0,
  limit_rate DOUBLE PRECISION NOT NULL DEFAULT 0,
  mark_hour BIGINT NOT NULL DEFAULT 0,
  mark_seen BIGINT NOT NULL DEFAULT 0,
  mark_anomalies BIGINT NOT NULL DEFAULT 0,
  reason TEXT,
  title TEXT
) {options};
CREATE INDEX winnow_alert_state ON winnow_alert (state, id);
CREATE INDEX winnow_alert_ended ON winnow_alert (ended_ms);

-- Whom an alert concerns, whether or not they can be reached.
CREATE TABLE winnow_alert_person (
  alert_id BIGINT NOT NULL,
  person VARCHAR(100) NOT NULL,
  PRIMARY KEY (alert_id, person)
) {keyed_options};

-- The outbox of messages. Its state goes from waiting to sent or failed.
CREATE TABLE winnow_notice (
  id {own_id},
  route VARCHAR(110) NOT NULL,
  alert_id BIGINT NOT NULL,
  event VARCHAR(10) NOT NULL,
  title TEXT NOT NULL,
  body TEXT NOT NULL,
  link TEXT NOT NULL,
  created_ms BIGINT NOT NULL,
  state VARCHAR(10) NOT NULL,
  error TEXT
) {options};
CREATE INDEX winnow_notice_state ON winnow_notice (state, route, id);
CREATE INDEX winnow_notice_alert ON winnow_notice (alert_id, created_ms);

-- Nothing is sent to an address before free_ms. That is its lock, its pace and its back-off.
CREATE TABLE winnow_address (
  digest VARCHAR(32) NOT NULL PRIMARY KEY,
  free_ms BIGINT NOT NULL,
  failures BIGINT NOT NULL
) {keyed_options};

-- How much of each hour since 1970 Winnow ran and took records.
CREATE TABLE winnow_watch (
  first_hour BIGINT NOT NULL PRIMARY KEY,
  watched_ms BIGINT NOT NULL
) {keyed_options};
