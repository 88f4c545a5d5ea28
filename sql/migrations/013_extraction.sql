-- The schema that `winnow extract` was last given for a file. Its records pass no gate.
ALTER TABLE winnow_origin ADD COLUMN extraction {long_text};

-- The declared fields of a record or a posting. The version names the schema and the models, and the basis
-- says for each field what it was decided from. A record that waits for them has the delivery 'extract'.
CREATE TABLE winnow_extraction (
  kind VARCHAR(10) NOT NULL,
  subject_id BIGINT NOT NULL,
  version VARCHAR(32) NOT NULL,
  extracted_ms BIGINT NOT NULL,
  basis {long_text},
  result {long_text} NOT NULL,
  PRIMARY KEY (kind, subject_id)
) {options};

-- The earlier version, which goes on being delivered until this one is accepted with its fields.
ALTER TABLE winnow_verdict ADD COLUMN replaces_id BIGINT;
