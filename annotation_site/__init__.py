"""The annotation site: a Django project with one app for each noun.

The apps are in layers, which pyproject.toml lists from `operations` down to `core`, and each
imports only those below it. Within an app, `services` write, `selectors` read, and `views` and
`api` call them. docs/data-model.md describes the tables.
"""
