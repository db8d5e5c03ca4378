"""3D avatars over HTTP: the routes, the inner service, and its queue of jobs."""
