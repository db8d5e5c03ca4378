"""The plumbing of the REST API, whose routes are in each app's `api`.

Apps use `operations.operation` and `operations.route`, `inputs.Input`, `paging.LazyList`, and the
roles in `policies`.
"""
