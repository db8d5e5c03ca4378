"""3D avatars. Their files are on the model server; here is only whose they are."""
