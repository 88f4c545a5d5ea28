-- The learning of one declared field, or of the job categories. Its version rises whenever its classifier
-- changes or is withdrawn, and `teachers` names the models that taught that classifier.
CREATE TABLE winnow_lesson (
  digest VARCHAR(32) NOT NULL PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  type VARCHAR(64) NOT NULL,
  target DOUBLE PRECISION NOT NULL,
  is_on SMALLINT NOT NULL,
  touched_ms BIGINT NOT NULL,
  trainer BIGINT NOT NULL DEFAULT 0,
  version BIGINT NOT NULL DEFAULT 0,
  examples BIGINT NOT NULL DEFAULT 0,
  trained_to BIGINT NOT NULL DEFAULT 0,
  watched_from BIGINT NOT NULL DEFAULT 0,
  stopped_ms BIGINT NOT NULL DEFAULT 0,
  teachers TEXT,
  certificate TEXT
) {options};

-- Apart, as every commit of a row touches its lesson.
CREATE TABLE winnow_classifier (
  lesson VARCHAR(32) NOT NULL PRIMARY KEY,
  weights {long_text} NOT NULL
) {options};

CREATE TABLE winnow_example (
  id {own_id},
  lesson VARCHAR(32) NOT NULL,
  digest VARCHAR(32) NOT NULL,
  teacher VARCHAR(200) NOT NULL,
  is_audit SMALLINT NOT NULL,
  agreed SMALLINT,
  label TEXT NOT NULL,
  excerpt TEXT NOT NULL
) {options};
CREATE UNIQUE INDEX winnow_example_text ON winnow_example (lesson, digest);
CREATE INDEX winnow_example_order ON winnow_example (lesson, is_audit, id);

-- A day is counted from 1970, in UTC.
CREATE TABLE winnow_lesson_day (
  lesson VARCHAR(32) NOT NULL,
  day BIGINT NOT NULL,
  local_rows BIGINT NOT NULL,
  asked_rows BIGINT NOT NULL,
  audits BIGINT NOT NULL,
  agreed BIGINT NOT NULL,
  saved_tokens BIGINT NOT NULL,
  asked_tokens BIGINT NOT NULL,
  PRIMARY KEY (lesson, day)
) {keyed_options};
