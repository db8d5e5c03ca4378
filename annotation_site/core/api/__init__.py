"""What every route of the REST API shares. The routes are in each app's `api`."""
