"""People, roles, invitations, API tokens and the activity log.

Other apps use `access` for permissions, `audit.record` for the log, and `models.Person`.
"""
