-- The id under which a record had gone out when a person first took up its anomaly.
ALTER TABLE winnow_anomaly ADD COLUMN sent_id VARCHAR(32);

-- Digests of the rules, site and so on under which the statistics counted an anomaly that was judged again since.
CREATE TABLE winnow_anomaly_label (
  anomaly_id BIGINT NOT NULL,
  label VARCHAR(32) NOT NULL,
  found_ms BIGINT NOT NULL,
  PRIMARY KEY (anomaly_id, label)
) {keyed_options};
CREATE INDEX winnow_anomaly_label_order ON winnow_anomaly_label (label, found_ms, anomaly_id);
