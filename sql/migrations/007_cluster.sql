-- The address is where the other nodes reach it. It is NULL for a process without cluster settings.
ALTER TABLE winnow_node ADD COLUMN name VARCHAR(255);
ALTER TABLE winnow_node ADD COLUMN address VARCHAR(300);

-- A process's part of an endpoint's quota, from 0 to 1. It lapses unless it is renewed.
CREATE TABLE winnow_quota_share (
  node_id BIGINT NOT NULL,
  endpoint VARCHAR(60) NOT NULL,
  want DOUBLE PRECISION NOT NULL,
  held DOUBLE PRECISION NOT NULL,
  renewed_ms BIGINT NOT NULL,
  PRIMARY KEY (node_id, endpoint)
) {keyed_options};

-- What a process may spend that the ledger does not show yet. It stays for the day if the process dies.
CREATE TABLE winnow_budget_hold (
  node_id {id} NOT NULL PRIMARY KEY,
  day VARCHAR(10) NOT NULL,
  money DOUBLE PRECISION NOT NULL,
  tokens BIGINT NOT NULL,
  in_use SMALLINT NOT NULL,
  renewed_ms BIGINT NOT NULL
) {options};
