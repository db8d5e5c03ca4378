"""3D geometry in numpy. Every module is public within the engine.

`arrays` has vector helpers, `shapes` signed distance functions, and `volume` their grids. `mesh`
has triangle meshes, and `texture` their pictures. `cameras`, `raster`, `lighting` and `studio`
render them with no OpenGL.
"""
