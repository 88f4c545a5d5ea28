database: sqlite://winnow.db
