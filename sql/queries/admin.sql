-- name: rule_base_body
SELECT body FROM winnow_rule_base
