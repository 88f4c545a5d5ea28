CREATE TABLE app_job_data (
  id {own_id},
  job_title TEXT,
  salary TEXT,
  location TEXT,
  company TEXT,
  experience TEXT,
  education TEXT,
  description {long_text},
  detail_url TEXT,
  is_valid SMALLINT NOT NULL DEFAULT 1,
  created_at {time} NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at {time} NOT NULL DEFAULT CURRENT_TIMESTAMP {touched_on_update}
) {options};
ALTER TABLE app_job_data ADD COLUMN clean_status SMALLINT NOT NULL DEFAULT 0;
CREATE INDEX winnow_claim ON app_job_data (clean_status, is_valid, id);
{waiting_index};

CREATE TABLE bg_job (
  id {id} NOT NULL PRIMARY KEY,
  title VARCHAR(200) NOT NULL,
  company_id BIGINT,
  category_id BIGINT NOT NULL,
  industry_id BIGINT,
  employment_type SMALLINT NOT NULL DEFAULT 0,
  description TEXT,
  requirement TEXT,
  bonus TEXT,
  tags TEXT,
  skill_tags TEXT,
  salary VARCHAR(50),
  education SMALLINT NOT NULL DEFAULT 0,
  min_experience INTEGER NOT NULL DEFAULT 0,
  source_id BIGINT,
  source_url TEXT,
  status SMALLINT NOT NULL DEFAULT 0,
  create_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP
) {options};
CREATE UNIQUE INDEX winnow_job_source ON bg_job (source_id);
CREATE INDEX winnow_job_company ON bg_job (company_id, source_id);

CREATE TABLE bg_company (
  id {id} NOT NULL PRIMARY KEY,
  name VARCHAR(200),
  short_name VARCHAR(100) NOT NULL,
  logo_url TEXT,
  region_code VARCHAR(6),
  company_type VARCHAR(50),
  industry_id BIGINT,
  tags TEXT,
  summary VARCHAR(100),
  description TEXT,
  founded_year VARCHAR(4),
  address VARCHAR(200),
  scale VARCHAR(50),
  website VARCHAR(200),
  financing_stage VARCHAR(50),
  latest_valuation VARCHAR(50),
  news TEXT,
  status SMALLINT NOT NULL DEFAULT 0,
  create_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP
) {options};
CREATE INDEX winnow_company_short_name ON bg_company (short_name);
CREATE INDEX winnow_company_status ON bg_company (status, id);

CREATE TABLE bg_job_region_relation (
  id {id} NOT NULL PRIMARY KEY,
  job_id BIGINT NOT NULL,
  region_code VARCHAR(6) NOT NULL,
  create_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP
) {options};
CREATE INDEX winnow_job_region ON bg_job_region_relation (job_id);

CREATE TABLE bg_job_skill_tag_relation (
  id {id} NOT NULL PRIMARY KEY,
  job_id BIGINT NOT NULL,
  skill_tag_id BIGINT NOT NULL,
  create_time {time} NOT NULL DEFAULT CURRENT_TIMESTAMP
) {options};
CREATE UNIQUE INDEX uk_job_skill ON bg_job_skill_tag_relation (job_id, skill_tag_id);
CREATE INDEX idx_skill_tag_id ON bg_job_skill_tag_relation (skill_tag_id);

CREATE TABLE bg_job_category (
  id {id} NOT NULL PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  parent_id BIGINT,
  level SMALLINT NOT NULL
) {options};

CREATE TABLE bg_industry (
  id {id} NOT NULL PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  parent_id BIGINT,
  level SMALLINT NOT NULL
) {options};

CREATE TABLE bg_skill_tag (
  id {id} NOT NULL PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  category_id BIGINT NOT NULL
) {options};

CREATE TABLE bg_china_regions_code (
  code VARCHAR(6) NOT NULL PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  parent_code VARCHAR(6),
  level SMALLINT NOT NULL
) {options};
