"""Running a project: health, metrics, backups, and moving it to other engines."""
