"""The pages and API of 3D avatars and identities.

Their files are on the model server, and the site stores only who owns them. Removals use
`rating.withdraw_from_studies`.
"""
