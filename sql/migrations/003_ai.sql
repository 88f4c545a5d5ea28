-- The reply cache: one checked answer for each question, under a digest of all that it depends on.
CREATE TABLE winnow_answer (
  id {own_id},
  cache_key VARCHAR(32) NOT NULL,
  answer {long_text} NOT NULL,
  created_ms BIGINT NOT NULL
) {options};
CREATE UNIQUE INDEX winnow_answer_key ON winnow_answer (cache_key);

-- The ledger: every call, failed ones too. Its id is its time in milliseconds times 2^20, plus a random part.
CREATE TABLE winnow_call (
  id {id} NOT NULL PRIMARY KEY,
  day VARCHAR(10) NOT NULL,
  endpoint VARCHAR(60) NOT NULL,
  model VARCHAR(200) NOT NULL,
  topic VARCHAR(20) NOT NULL,
  result VARCHAR(20) NOT NULL,
  in_batch SMALLINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  money DOUBLE PRECISION NOT NULL
) {options};

-- The sums of winnow_call, which outlive it.
CREATE TABLE winnow_spending (
  day VARCHAR(10) NOT NULL,
  endpoint VARCHAR(60) NOT NULL,
  calls BIGINT NOT NULL,
  failed_calls BIGINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  money DOUBLE PRECISION NOT NULL,
  PRIMARY KEY (day, endpoint)
) {keyed_options};

-- The part of a call that a row is charged. The shares of a call add up to 1.
CREATE TABLE winnow_call_row (
  call_id BIGINT NOT NULL,
  kind VARCHAR(10) NOT NULL,
  subject_id BIGINT NOT NULL,
  cost_share DOUBLE PRECISION NOT NULL,
  PRIMARY KEY (call_id, kind, subject_id)
) {keyed_options};
CREATE INDEX winnow_call_row_subject ON winnow_call_row (subject_id);

-- A batch at a provider. Its state goes gathering, closed, submitting, submitted, ended.
CREATE TABLE winnow_batch (
  id {id} NOT NULL PRIMARY KEY,
  endpoint VARCHAR(60) NOT NULL,
  model VARCHAR(200) NOT NULL,
  state VARCHAR(10) NOT NULL,
  owner BIGINT,
  bytes BIGINT NOT NULL,
  file_id VARCHAR(200),
  remote_id VARCHAR(200),
  changed_ms BIGINT NOT NULL
) {options};

-- Its body is dropped on submission. Its reply is NULL until the batch ends, and empty if it failed.
CREATE TABLE winnow_batch_line (
  call_id {id} NOT NULL PRIMARY KEY,
  batch_id BIGINT NOT NULL,
  topic VARCHAR(20) NOT NULL,
  context_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  pack_size INTEGER NOT NULL,
  input_tokens BIGINT NOT NULL,
  reserved_tokens BIGINT NOT NULL,
  reserved_money DOUBLE PRECISION NOT NULL,
  reply {long_text},
  body {long_text}
) {options};
CREATE INDEX winnow_batch_line_batch ON winnow_batch_line (batch_id);

CREATE TABLE winnow_batch_member (
  cache_key VARCHAR(32) NOT NULL PRIMARY KEY,
  call_id BIGINT NOT NULL,
  place BIGINT NOT NULL
) {keyed_options};
CREATE INDEX winnow_batch_member_call ON winnow_batch_member (call_id);
