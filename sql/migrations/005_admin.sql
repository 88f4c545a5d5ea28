-- One row, so that a reader never sees half a change. Versions holds each object's last change.
CREATE TABLE winnow_rule_base (
  id INTEGER NOT NULL PRIMARY KEY,
  body {long_text} NOT NULL,
  versions {long_text} NOT NULL
) {options};

-- Who changed what. It is also each object's history.
CREATE TABLE winnow_audit (
  id {own_id},
  at_ms BIGINT NOT NULL,
  who VARCHAR(110) NOT NULL,
  action VARCHAR(20) NOT NULL,
  kind VARCHAR(20) NOT NULL,
  name VARCHAR(200) NOT NULL,
  before_json {long_text},
  after_json {long_text}
) {options};
CREATE INDEX winnow_audit_object ON winnow_audit (kind, name, id);
CREATE INDEX winnow_audit_kind ON winnow_audit (kind, id);
CREATE INDEX winnow_audit_who ON winnow_audit (who, id);

CREATE TABLE winnow_person (
  name VARCHAR(100) NOT NULL PRIMARY KEY,
  display_name VARCHAR(100),
  role VARCHAR(10) NOT NULL,
  password_hash VARCHAR(128),
  email VARCHAR(254),
  chat_kind VARCHAR(10),
  chat_url TEXT,
  chat_secret TEXT,
  disabled SMALLINT NOT NULL,
  version BIGINT NOT NULL
) {options};

-- A token, or with no name a session. Only the digest of its secret is kept.
CREATE TABLE winnow_credential (
  id {own_id},
  digest VARCHAR(32) NOT NULL,
  name VARCHAR(100),
  role VARCHAR(10) NOT NULL,
  person VARCHAR(100),
  source VARCHAR(100),
  created_ms BIGINT NOT NULL,
  expires_ms BIGINT,
  used_ms BIGINT
) {options};
CREATE UNIQUE INDEX winnow_credential_digest ON winnow_credential (digest);

CREATE INDEX winnow_company_name_company ON winnow_company_name (company_id);
