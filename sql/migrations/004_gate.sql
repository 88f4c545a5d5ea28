-- The fingerprint tells a retried request from another that reuses its key.
ALTER TABLE winnow_origin ADD COLUMN type VARCHAR(64);
ALTER TABLE winnow_origin ADD COLUMN defaults TEXT;
ALTER TABLE winnow_origin ADD COLUMN fingerprint VARCHAR(32);
ALTER TABLE winnow_origin ADD COLUMN touched_ms BIGINT NOT NULL DEFAULT 0;

-- A record as it arrived. It is never updated, so its text is written once.
CREATE TABLE winnow_record (
  id {own_id},
  origin_id BIGINT NOT NULL,
  place BIGINT NOT NULL,
  line BIGINT NOT NULL,
  arrived_ms BIGINT NOT NULL,
  problem TEXT,
  body {long_text} NOT NULL
) {options};
CREATE INDEX winnow_record_origin ON winnow_record (origin_id, place);

-- With a push task, this is the outbox. An accepted record's delivery is push, keep or exported.
CREATE TABLE winnow_verdict (
  record_id {id} NOT NULL PRIMARY KEY,
  type VARCHAR(64) NOT NULL,
  verdict VARCHAR(12) NOT NULL,
  delivery VARCHAR(8),
  stable_id VARCHAR(32) NOT NULL,
  judged_ms BIGINT NOT NULL,
  findings {long_text},
  changes {long_text}
) {options};
CREATE INDEX winnow_verdict_type ON winnow_verdict (type, record_id);

-- What the rules or a person changed in a posting before an engine read it.
CREATE TABLE winnow_posting_fix (
  source_id {id} NOT NULL PRIMARY KEY,
  findings {long_text},
  changes {long_text} NOT NULL
) {options};

CREATE TABLE winnow_deduplication (
  digest VARCHAR(32) NOT NULL PRIMARY KEY,
  subject_id BIGINT NOT NULL,
  expires_ms BIGINT NOT NULL
) {keyed_options};

-- Pushes that wait for their destination, so that one backlog is found without reading another.
CREATE TABLE winnow_held_push (
  destination VARCHAR(64) NOT NULL,
  record_id BIGINT NOT NULL,
  PRIMARY KEY (destination, record_id)
) {keyed_options};

-- A posting's anomaly has a copy of its row, which the crawler may change or delete.
CREATE TABLE winnow_anomaly (
  id {own_id},
  kind VARCHAR(10) NOT NULL,
  subject_id BIGINT NOT NULL,
  type VARCHAR(64) NOT NULL,
  site VARCHAR(255) NOT NULL,
  state VARCHAR(10) NOT NULL,
  action VARCHAR(10) NOT NULL,
  version BIGINT NOT NULL DEFAULT 1,
  found_ms BIGINT NOT NULL,
  changed_ms BIGINT NOT NULL,
  changed_by VARCHAR(100),
  is_forced SMALLINT NOT NULL DEFAULT 0,
  is_draft SMALLINT NOT NULL DEFAULT 0,
  exe_crawler_id VARCHAR(64) NOT NULL,
  exe_gather_id VARCHAR(64) NOT NULL,
  exe_rule_id VARCHAR(100) NOT NULL,
  exe_group_id BIGINT,
  exe_index_type VARCHAR(255),
  exe_ptime VARCHAR(64),
  exe_gather_time VARCHAR(64),
  exe_check_time VARCHAR(64) NOT NULL,
  exe_domain VARCHAR(255),
  exe_title TEXT,
  exe_url TEXT,
  findings {long_text} NOT NULL,
  edits {long_text},
  posting {long_text}
) {options};
CREATE UNIQUE INDEX winnow_anomaly_subject ON winnow_anomaly (subject_id, kind);
CREATE INDEX winnow_anomaly_time ON winnow_anomaly (found_ms, id);
CREATE INDEX winnow_anomaly_state ON winnow_anomaly (state, found_ms, id);
CREATE INDEX winnow_anomaly_action ON winnow_anomaly (action, found_ms, id);
CREATE INDEX winnow_anomaly_type ON winnow_anomaly (type, found_ms, id);
CREATE INDEX winnow_anomaly_site ON winnow_anomaly (site, found_ms, id);
CREATE INDEX winnow_anomaly_person ON winnow_anomaly (exe_crawler_id, found_ms, id);
CREATE INDEX winnow_anomaly_collector ON winnow_anomaly (exe_gather_id, found_ms, id);

CREATE TABLE winnow_anomaly_rule (
  rule_id VARCHAR(100) NOT NULL,
  found_ms BIGINT NOT NULL,
  anomaly_id BIGINT NOT NULL,
  PRIMARY KEY (rule_id, found_ms, anomaly_id)
) {keyed_options};

-- Counts for a period of that many hours, which starts at an hour since 1970.
CREATE TABLE winnow_tally (
  dimension VARCHAR(10) NOT NULL,
  hours INTEGER NOT NULL,
  first_hour BIGINT NOT NULL,
  name VARCHAR(255) NOT NULL,
  owner VARCHAR(64) NOT NULL,
  seen BIGINT NOT NULL,
  fixed_count BIGINT NOT NULL,
  flagged BIGINT NOT NULL,
  quarantined BIGINT NOT NULL,
  parked BIGINT NOT NULL,
  duplicates BIGINT NOT NULL,
  last_seen_ms BIGINT NOT NULL,
  PRIMARY KEY (dimension, hours, first_hour, name, owner)
) {keyed_options};
