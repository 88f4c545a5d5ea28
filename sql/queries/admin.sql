-- name: rule_base_load
SELECT body, versions, defaults FROM winnow_rule_base
-- name: rule_base_save
INSERT INTO winnow_rule_base (id, body, versions, defaults) VALUES (1, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET body = excluded.body, versions = excluded.versions, defaults = excluded.defaults

-- name: audit_insert
INSERT INTO winnow_audit (at_ms, who, action, kind, name, before_json, after_json) VALUES ({now_ms}, ?, ?, ?, ?, ?, ?)

-- name: audit_select
SELECT id, at_ms, who, action, kind, name, before_json, after_json FROM winnow_audit WHERE id < :before
-- name: audit_order
AND (:any_who = 1 OR who = :who) ORDER BY id DESC LIMIT :count
-- name: audit_of_all
{audit_select} AND (:any_name = 1 OR name = :name) {audit_order}
-- name: audit_of_kind
{audit_select} AND kind = :kind AND (:any_name = 1 OR name = :name) {audit_order}

-- name: person_select
SELECT name, display_name, role, password_hash, email, chat_kind, chat_url, chat_secret, disabled, version
FROM winnow_person
-- name: person_all
{person_select} ORDER BY name
-- name: person_find
{person_select} WHERE name = :name
-- name: person_admin_count
SELECT COUNT(*) FROM winnow_person WHERE role = 'admin' AND disabled = 0 AND password_hash IS NOT NULL
-- name: person_delete
DELETE FROM winnow_person WHERE name = :name
-- name: person_insert
INSERT INTO winnow_person (
  name, display_name, role, password_hash, email, chat_kind, chat_url, chat_secret, disabled, version)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)

-- name: credential_insert
INSERT INTO winnow_credential (digest, name, role, person, source, created_ms, expires_ms)
VALUES (?, ?, ?, ?, ?, {now_ms}, {now_ms} + ?) {returning_id}
-- name: credential_find
SELECT c.id, c.name, c.role, c.person, c.source, p.role, p.disabled, {now_ms} - COALESCE(c.used_ms, 0)
FROM winnow_credential c LEFT JOIN winnow_person p ON p.name = c.person
WHERE c.digest = :digest AND (c.expires_ms IS NULL OR c.expires_ms > {now_ms})
-- name: credential_touch
UPDATE winnow_credential SET used_ms = {now_ms} WHERE id = :id
-- name: credential_delete
DELETE FROM winnow_credential WHERE id = :id
-- name: credential_delete_of_person
DELETE FROM winnow_credential WHERE person = :name

-- name: session_delete_of_person
DELETE FROM winnow_credential WHERE name IS NULL AND person = :name
-- name: session_delete_expired
DELETE FROM winnow_credential WHERE name IS NULL AND expires_ms < {now_ms}

-- name: token_select
SELECT id, name, role, person, source, created_ms, expires_ms, used_ms FROM winnow_credential WHERE name IS NOT NULL
-- name: token_page
{token_select} AND id < :before ORDER BY id DESC LIMIT :count
-- name: token_find
{token_select} AND id = :id
