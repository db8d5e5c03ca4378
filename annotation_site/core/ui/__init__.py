"""The plumbing of pages: layout, styles, form handling, middleware and error pages.

Views use the helpers in `pages`, and templates extend `ui/base.html`.
"""
