"""Clothes, shoes and accessories, made to measure for any body.

`outfit.dress` is the way in. `measures` takes a body's convex cross-sections, so that cloth spans
its hollows, and `form` makes a dress form of them. Garments are grids of points laid over those
(`panels`), each painted flat like a sewing pattern (`canvas`). A new garment is a row of
`garments`.
"""
