"""Label Studio's formats: labelling configs, results and exports. Nothing here uses a network."""
