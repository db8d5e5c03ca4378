"""Run by Blender's Python: `blender.py REPORT FILE...` imports the files, and describes them."""

import json
import sys
from pathlib import Path

import bpy
import numpy as np


def positions(points):
    values = np.empty(3 * len(points), np.float32)
    points.foreach_get("co", values)
    return values.reshape(-1, 3)


def has_picture(socket):
    """Whether a picture that Blender could open feeds an input."""
    return any(
        node.image.size[0] > 0 if node.type == "TEX_IMAGE" else any(map(has_picture, node.inputs))
        for node in (link.from_node for link in socket.links)
    )


def described(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.wm.obj_import if path.suffix == ".obj" else bpy.ops.import_scene.gltf)(
        filepath=str(path)
    )
    # The importer adds a mesh with no material, to draw bones with.
    meshes = [each for each in bpy.data.objects if each.type == "MESH" and each.data.materials]
    points = np.concatenate(
        [positions(each.data.vertices) @ np.array(each.matrix_world)[:3, :3].T for each in meshes]
    )
    shape_keys = {}
    for keys in bpy.data.shape_keys:
        basis, *blocks = keys.key_blocks
        for key in blocks:
            move = float(np.abs(positions(key.data) - positions(basis.data)).max())
            shape_keys[key.name] = max(move, shape_keys.get(key.name, 0))
    shaders = {each.name: each.node_tree.nodes["Principled BSDF"] for each in bpy.data.materials}
    return {
        "meshes": len(meshes),
        "height": float(np.ptp(points[:, 2])),
        "doubled_vertices": len(points) - len(np.unique(points, axis=0)),
        "armatures": {
            each.name: each.data.bones.keys()
            for each in bpy.data.objects
            if each.type == "ARMATURE"
        },
        "unskinned": [each.name for each in meshes if not each.find_armature()],
        "shape_keys": shape_keys,
        "materials": {
            name: {
                key: has_picture(shader.inputs[key]) for key in ("Base Color", "Normal", "Alpha")
            }
            for name, shader in shaders.items()
        },
    }


report, *paths = map(Path, sys.argv[1:])
report.write_text(json.dumps({path.suffix: described(path) for path in paths}))
