"""What the ORM leaves to us on SQLite and PostgreSQL: named locks, bulk writes, whole copies."""
