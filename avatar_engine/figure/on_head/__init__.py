"""Everything that grows or is worn on the head: hair, beards, hats, glasses and the like."""
