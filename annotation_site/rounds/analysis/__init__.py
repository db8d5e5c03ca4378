"""What a round's answers come to: `results`, `direct_results`, the `report`, and `annotators`."""
