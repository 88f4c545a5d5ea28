-- What the sightings of one vacancy say. Its job_id is 0 until one of them has been read.
CREATE TABLE winnow_vacancy (
  id {id} NOT NULL PRIMARY KEY,
  job_id BIGINT NOT NULL,
  merged_into BIGINT NOT NULL,
  reading_ms BIGINT NOT NULL,
  reading_row BIGINT NOT NULL,
  first_seen_ms BIGINT NOT NULL,
  last_seen_ms BIGINT NOT NULL,
  last_row BIGINT NOT NULL,
  closed_ms BIGINT NOT NULL,
  closed_row BIGINT NOT NULL,
  posted_ms BIGINT,
  text_key BIGINT NOT NULL,
  version BIGINT NOT NULL,
  unlisted SMALLINT NOT NULL,
  is_taken_down SMALLINT NOT NULL
) {options};
CREATE INDEX winnow_vacancy_seen ON winnow_vacancy (unlisted, last_seen_ms);

-- Apart, as every sighting rewrites its vacancy.
CREATE TABLE winnow_likeness (
  vacancy_id {id} NOT NULL PRIMARY KEY,
  likeness {long_text} NOT NULL
) {options};

-- The latest vacancies with one text, link, employer or wording, with spaces between.
CREATE TABLE winnow_vacancy_key (
  digest {id} NOT NULL PRIMARY KEY,
  vacancy_ids VARCHAR(700) NOT NULL
) {options};

-- Two vacancies or two companies that wait for a person's yes or no.
CREATE TABLE winnow_likely (
  id {own_id},
  kind VARCHAR(10) NOT NULL,
  newer_id BIGINT NOT NULL,
  older_id BIGINT NOT NULL,
  shared_percent SMALLINT
) {options};
CREATE INDEX winnow_likely_kind ON winnow_likely (kind, id);

ALTER TABLE winnow_posting ADD COLUMN vacancy_id BIGINT;
ALTER TABLE winnow_posting ADD COLUMN text_key BIGINT;
ALTER TABLE winnow_posting ADD COLUMN seen_ms BIGINT;
ALTER TABLE winnow_posting ADD COLUMN posted_ms BIGINT;
ALTER TABLE winnow_posting ADD COLUMN site VARCHAR(255);
ALTER TABLE winnow_posting ADD COLUMN link TEXT;
CREATE INDEX winnow_posting_job ON winnow_posting (job_id);
CREATE INDEX winnow_posting_unlisted ON winnow_posting (unlisted, source_id);

-- What a file or request says of a posting's crawl, as it was written.
ALTER TABLE winnow_arrival ADD COLUMN crawled_at TEXT;
ALTER TABLE winnow_arrival ADD COLUMN posted_at TEXT;
ALTER TABLE winnow_arrival ADD COLUMN site TEXT;

-- The company that a person's merge took the name from.
ALTER TABLE winnow_company_name ADD COLUMN former_company_id BIGINT;
CREATE TABLE winnow_moved_job (
  former_company_id BIGINT NOT NULL,
  job_id BIGINT NOT NULL,
  PRIMARY KEY (former_company_id, job_id)
) {keyed_options};

-- A job that goes to a push interface. It is changed if that happened since its latest push began.
CREATE TABLE winnow_job_push (
  id {own_id},
  job_id BIGINT NOT NULL,
  is_changed SMALLINT NOT NULL
) {options};
CREATE UNIQUE INDEX winnow_job_push_job ON winnow_job_push (job_id);

-- The first accepted record with a text, by the text's digest.
CREATE TABLE winnow_first_print (
  digest {id} NOT NULL PRIMARY KEY,
  subject_id BIGINT NOT NULL,
  stable_id VARCHAR(32) NOT NULL,
  expires_ms BIGINT NOT NULL
) {options};
