"""Both directions of the Label Studio bridge."""
