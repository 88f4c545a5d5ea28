-- Where a key is a record's id, a digest of the text that went out under that id.
ALTER TABLE winnow_deduplication ADD COLUMN fingerprint BIGINT;

-- The same, once the key has expired. The destination still has that text, and no other may overwrite it.
CREATE TABLE winnow_used_id (
  stable_id VARCHAR(32) NOT NULL PRIMARY KEY,
  fingerprint BIGINT NOT NULL
) {keyed_options};
