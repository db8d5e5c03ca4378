"""Database plumbing for SQLite and PostgreSQL: named locks in `locks`, and plain SQL in `sql`."""
