"""Tags, photos, rendering systems and the predictor: everything that needs no server."""
