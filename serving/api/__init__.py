"""The model server's HTTP API: one module a resource, with its routes and pydantic models.

`app.app` is the FastAPI app that gathers them, and generates their OpenAPI description. A route's
docstring and its models' field descriptions are shown at `/docs`.
"""
