"""Plumbing that every app may use, and that imports no app.

`api` and `ui` serve the API and the pages. Below them are `database`, `errors`, `forms`,
`model_server` and `rate_limits`.
"""
