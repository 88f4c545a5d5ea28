-- One row, so that a reader never sees half a change. Versions holds each object's last change.
CREATE TABLE winnow_rule_base (
  id INTEGER NOT NULL PRIMARY KEY,
  body {long_text} NOT NULL,
  versions {long_text} NOT NULL
) {options};
