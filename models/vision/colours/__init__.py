"""A person's colours, read from a face crop with the light taken out. Nothing classifies a person.

1. `samples` reads the pixels, where `regions` and `eyes` find each part. It needs no tags.
2. `light` estimates the light, and how far that can be trusted.
3. `skin` combines the skin's pixels with its predicted tone.
4. `parts` gives the colours of the hair, the eyes, the top and the headwear.

`spaces` converts between colour spaces, and `modes` finds the commonest of some colours.
"""
