"""Inter-annotator agreement.

`report` is the way in, and `coefficients` has α and κ. `intervals` has general confidence
intervals, and `what_if` recomputes agreement under a proposed change to the schema.
"""
