"""Servers with the buffers of a real one. Every commit is still flushed to disk."""

from harness.servers import MariaDB, PostgreSQL


class RoomyMariaDB(MariaDB):
    def _command(self) -> list[str]:
        return [*super()._command(), "--innodb-buffer-pool-size=2G", "--innodb-log-file-size=1G"]


class RoomyPostgreSQL(PostgreSQL):
    def _command(self) -> list[str]:
        return [*super()._command(), "-cshared_buffers=2GB", "-cmaintenance_work_mem=256MB"]


ROOMY: dict[str, type[MariaDB | PostgreSQL]] = {"mysql": RoomyMariaDB, "postgresql": RoomyPostgreSQL}
