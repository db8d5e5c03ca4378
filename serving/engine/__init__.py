"""The inner service that makes 3D avatars with `avatar_engine`, and its queue of jobs.

`service.EngineService` and the models in `schemas` are public. `jobs`, `identities`, `drafts`,
`files` and `vocabulary` do the service's work; `queue` and `runner` run its jobs; `store` and
`draft_files` keep their folders.
"""
