-- The tables as the old program has them: MySQL's default collation, JSON columns, and no unique source_id.
CREATE TABLE app_job_data (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  job_title VARCHAR(255), salary VARCHAR(100), location VARCHAR(255), company VARCHAR(255),
  experience VARCHAR(100), education VARCHAR(100), description TEXT, detail_url VARCHAR(1000),
  is_valid TINYINT(1) NOT NULL DEFAULT 1,
  created_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP
);
ALTER TABLE app_job_data ADD COLUMN clean_status TINYINT(1) DEFAULT 0 NOT NULL;
CREATE INDEX idx_clean_status ON app_job_data (clean_status);

CREATE TABLE bg_job (
  id BIGINT NOT NULL PRIMARY KEY, title VARCHAR(200) NOT NULL, company_id BIGINT, category_id BIGINT NOT NULL,
  industry_id BIGINT, employment_type TINYINT(1), description TEXT, requirement TEXT, bonus TEXT,
  tags JSON, skill_tags JSON, salary VARCHAR(50), education TINYINT(1), min_experience INT,
  source_id BIGINT, source_url VARCHAR(1000), status TINYINT(1) NOT NULL,
  create_time DATETIME NOT NULL, update_time DATETIME NOT NULL
);

CREATE TABLE bg_company (
  id BIGINT NOT NULL PRIMARY KEY, name VARCHAR(200), short_name VARCHAR(100) NOT NULL, logo_url VARCHAR(500),
  region_code VARCHAR(20), company_type VARCHAR(50), industry_id BIGINT, tags JSON, summary VARCHAR(200),
  description TEXT, founded_year VARCHAR(10), address VARCHAR(200), scale VARCHAR(50), website VARCHAR(200),
  financing_stage VARCHAR(50), latest_valuation VARCHAR(50), news JSON, status TINYINT(1) NOT NULL,
  create_time DATETIME NOT NULL, update_time DATETIME NOT NULL
);

CREATE TABLE bg_job_region_relation (
  id BIGINT NOT NULL PRIMARY KEY, job_id BIGINT NOT NULL, region_code VARCHAR(20) NOT NULL,
  create_time DATETIME NOT NULL
);

CREATE TABLE bg_job_skill_tag_relation (
  id BIGINT NOT NULL PRIMARY KEY, job_id BIGINT NOT NULL, skill_tag_id BIGINT NOT NULL,
  create_time DATETIME NOT NULL,
  INDEX idx_job_id (job_id), INDEX idx_skill_tag_id (skill_tag_id), UNIQUE INDEX uk_job_skill (job_id, skill_tag_id)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;

CREATE TABLE bg_job_category (id BIGINT PRIMARY KEY, name VARCHAR(100), parent_id BIGINT, level TINYINT);
CREATE TABLE bg_industry (id BIGINT PRIMARY KEY, name VARCHAR(100), parent_id BIGINT, level TINYINT);
CREATE TABLE bg_skill_tag (id BIGINT PRIMARY KEY, name VARCHAR(100), category_id BIGINT);
CREATE TABLE bg_china_regions_code (code VARCHAR(20) PRIMARY KEY, name VARCHAR(100), parent_code VARCHAR(20), level TINYINT);
