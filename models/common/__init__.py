"""Plumbing that any package may import. It knows nothing of tags.

Every module is public:

- `errors`: the exceptions whose messages users see.
- `files`: the home and cache folders, atomic writes, manifests and content hashes.
- `bucket`: the S3 bucket that machines have in common. `downloads`: the Hugging Face hub.
- `csv_files`, `json_lists` and `file_names`: reading files as people and programs write them.
- `wording`: pieces of messages. `logs` and `private_paths`: keeping secrets out of them.
- `processes`: child processes and their supervisor. `ports`: opening a server's port.
- `avatar_limits`: the limits of a request for a 3D avatar.
"""
