"""A figure: a body with a stylised head, hair and clothes, built from tags and colours.

`style.checked_style` validates those, `figure.FigureBuilder` builds the surfaces, and `catalogue`
renders the hairstyles as a 2D rendering system. The other modules each shape one part as a signed
distance field. A new hairstyle goes in `hairstyles`.
"""
