"""Settings, URLs and the site's entry points.

`project.open_project` opens a project for a command, `server` runs the pages and the API, and
`worker` runs jobs.
"""
