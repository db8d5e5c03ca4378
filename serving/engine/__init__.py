"""The inner service that makes 3D avatars with `avatar_engine`, and its queue of jobs.

`service.EngineService` and the models in `schemas` are public. `jobs`, `identities` and `files`
do the service's work; `queue` and `runner` run its jobs; `store` keeps their folders.
"""
