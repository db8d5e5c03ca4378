"""Rendering systems: sets of tagged hairstyle assets, each with a way to draw them.

`registry` opens one, and lists the built-in ones. `system` has the base class, and its subclasses
are in `dicebear` and `pictures`. `slots` chooses the parts besides the hair. `own_art` reads a
user's folder, and `portraits` draws the demo's photos. The other modules serve those.
docs/rendering-systems.md says how to add a hairstyle or a system.
"""
