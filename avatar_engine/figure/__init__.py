"""A figure: a body with a face, hair and clothes, built from tags and colours.

`style.checked_style` validates those, `proportions.body_for` shapes the body, and
`figure.figure_on` builds the surfaces on it. `catalogue` renders the hairstyles as a 2D rendering
system.
"""
