"""People, roles, invitations, API tokens and the audit trail."""
