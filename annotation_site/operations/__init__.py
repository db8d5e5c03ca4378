"""Running a project: `monitoring`, `backups`, `restoring`, and `moving` it to other engines."""
