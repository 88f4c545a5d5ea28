CREATE TABLE winnow_schema (
  version INTEGER NOT NULL PRIMARY KEY,
  applied_at {time} NOT NULL
) {options};

CREATE TABLE winnow_counter (
  name VARCHAR(40) NOT NULL PRIMARY KEY,
  next_value BIGINT NOT NULL
) {options};

-- The dictionary tables that Winnow created. Their origin is empty, starter or imported.
CREATE TABLE winnow_dictionary (
  name VARCHAR(40) NOT NULL PRIMARY KEY,
  origin VARCHAR(10) NOT NULL
) {options};

-- A running process. Its heartbeat is the lease on all its tasks.
CREATE TABLE winnow_node (
  id {id} NOT NULL PRIMARY KEY,
  host VARCHAR(255) NOT NULL,
  process_space VARCHAR(32) NOT NULL,
  pid BIGINT NOT NULL,
  heartbeat_ms BIGINT NOT NULL,
  pause TEXT
) {options};

-- A task has an owner, or is due at not_before_ms, or has neither and is woken by what it waits on.
CREATE TABLE winnow_task (
  kind VARCHAR(10) NOT NULL,
  subject_id BIGINT NOT NULL,
  owner BIGINT,
  token BIGINT,
  attempts INTEGER NOT NULL DEFAULT 0,
  crashes INTEGER NOT NULL DEFAULT 0,
  not_before_ms BIGINT,
  waits_on VARCHAR(100),
  last_error TEXT,
  PRIMARY KEY (kind, subject_id)
) {keyed_options};
CREATE INDEX winnow_task_due ON winnow_task (kind, not_before_ms, subject_id);
CREATE INDEX winnow_task_owner ON winnow_task (owner);

-- A file or request, known by its digest.
CREATE TABLE winnow_origin (
  id {own_id},
  digest VARCHAR(32) NOT NULL,
  name TEXT NOT NULL,
  source VARCHAR(100),
  created_ms BIGINT NOT NULL
) {options};
CREATE UNIQUE INDEX winnow_origin_digest ON winnow_origin (digest);

-- The row of app_job_data that an origin's record became. Several records can share a line.
CREATE TABLE winnow_arrival (
  origin_id BIGINT NOT NULL,
  place BIGINT NOT NULL,
  line BIGINT NOT NULL,
  source_id BIGINT NOT NULL,
  PRIMARY KEY (origin_id, place)
) {keyed_options};
CREATE INDEX winnow_arrival_source ON winnow_arrival (source_id);

-- What Winnow knows of a finished posting beyond bg_job. The digests of what it wrote reveal a person's edits.
CREATE TABLE winnow_posting (
  source_id {id} NOT NULL PRIMARY KEY,
  job_id BIGINT,
  engine VARCHAR(10) NOT NULL,
  model VARCHAR(200),
  discard_reason TEXT,
  salary_min DOUBLE PRECISION,
  salary_max DOUBLE PRECISION,
  salary_period VARCHAR(5),
  salary_months INTEGER,
  category_is_fallback SMALLINT NOT NULL DEFAULT 0,
  flags TEXT,
  field_digests VARCHAR(200),
  skill_digest VARCHAR(8),
  raw_digest VARCHAR(32),
  url_digest VARCHAR(32),
  redo SMALLINT NOT NULL DEFAULT 0,
  unlisted SMALLINT NOT NULL DEFAULT 0,
  finished_at {time},
  checked_at {time},
  finished_ms BIGINT NOT NULL
) {options};
CREATE INDEX winnow_posting_url ON winnow_posting (url_digest);

-- The counts of the rows of app_job_data in a range of ids. They stand while the two numbers of changes agree.
CREATE TABLE winnow_stretch (
  after_id BIGINT NOT NULL PRIMARY KEY,
  last_id BIGINT NOT NULL,
  changes BIGINT NOT NULL,
  counted_changes BIGINT NOT NULL,
  counted_ms BIGINT NOT NULL,
  counts TEXT
) {keyed_options};
CREATE INDEX winnow_stretch_last ON winnow_stretch (last_id);

-- Names are looked up by the digest of their normal form, as collations differ in what they merge.
CREATE TABLE winnow_company_name (
  name_digest VARCHAR(32) NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  company_id BIGINT NOT NULL,
  decided_by VARCHAR(10) NOT NULL
) {keyed_options};

CREATE TABLE winnow_company (
  company_id {id} NOT NULL PRIMARY KEY,
  model VARCHAR(200) NOT NULL,
  supplied_fields TEXT NOT NULL,
  finished_ms BIGINT NOT NULL
) {options};
