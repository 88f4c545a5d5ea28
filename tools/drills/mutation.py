"""A copy of the binary whose claim-token check lets everything through, for the checker to catch.

The check compares a claim's token with what one embedded query returns. The copy's query reads a table of
every token ever issued, which triggers fill, so no claim is ever void.
"""

from pathlib import Path

from harness.database import Database

QUERY = b"SELECT subject_id, token FROM winnow_task"
TABLE = "CREATE TABLE drill_token (kind VARCHAR(10), subject_id BIGINT, token BIGINT)"
KEEP = "INSERT INTO drill_token VALUES (NEW.kind, NEW.subject_id, NEW.token)"


def without_token_check(binary: Path, folder: Path, database: Database) -> Path:
    code = binary.read_bytes()
    if code.count(QUERY) != 1:
        raise RuntimeError(f"the claim-token check no longer starts with {QUERY.decode()}")
    copy = folder / "winnow-without-token-check"
    copy.write_bytes(code.replace(QUERY, QUERY.replace(b"winnow_task", b"drill_token")))
    copy.chmod(0o755)

    database.execute(TABLE)
    database.execute("CREATE INDEX drill_subject ON drill_token (subject_id)")
    action = KEEP
    if database.kind == "postgresql":
        body = f"BEGIN {KEEP}; RETURN NULL; END"
        database.execute(f"CREATE FUNCTION drill_keep() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        action = "EXECUTE FUNCTION drill_keep()"
    for event in ("INSERT", "UPDATE"):
        database.execute(f"CREATE TRIGGER drill_{event} AFTER {event} ON winnow_task FOR EACH ROW {action}")
    return copy
