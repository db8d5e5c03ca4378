"""Writing an avatar, and a clip for it, as binary glTF 2.0."""

from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from avatar_engine.body.body import PREFIX
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.skin import MAX_BONES
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.studio import image_of
from avatar_engine.motion.clip import Clip
from models.vision.photos import encode_picture

GENERATOR = "tagbooth"
COMPONENTS = {gltf.FLOAT: np.float32, gltf.UNSIGNED_INT: np.uint32, gltf.UNSIGNED_SHORT: np.uint16}
WIDTHS = {gltf.SCALAR: 1, gltf.VEC2: 2, gltf.VEC3: 3, gltf.VEC4: 4, gltf.MAT4: 16}


def png_of(picture: Floats) -> bytes:
    return encode_picture(image_of(picture), "PNG")


def glb_of(avatar: Avatar, clip: Clip | None = None) -> bytes:
    """Returns a GLB file. A bone's node has the bone's index, and the mesh's node comes last."""
    file, skeleton = _File(), avatar.skeleton
    document, bones = file.document, list(range(len(skeleton.names)))
    for bone, parent in enumerate(skeleton.parents):
        offset = skeleton.joints[bone] - (skeleton.joints[parent] if parent >= 0 else 0)
        document.nodes.append(
            gltf.Node(
                name=PREFIX + skeleton.names[bone],
                translation=offset.tolist(),
                children=[child for child in bones if skeleton.parents[child] == bone],
            )
        )
    document.nodes.append(gltf.Node(name="Avatar", mesh=0, skin=0))
    document.scene, document.scenes = 0, [gltf.Scene(nodes=[0, len(bones)])]
    # glTF stores a matrix by columns, so the translation is the last row here.
    inverse_binds = np.tile(np.eye(4), (len(bones), 1, 1))
    inverse_binds[:, 3, :3] = -skeleton.joints
    accessor = file.array(inverse_binds.reshape(-1, 16))
    document.skins = [gltf.Skin(joints=bones, skeleton=0, inverseBindMatrices=accessor)]
    document.meshes = [gltf.Mesh(name="Avatar", primitives=[_primitive(file, avatar)])]
    surface = gltf.PbrMetallicRoughness(
        baseColorTexture=gltf.TextureInfo(index=file.texture(avatar.texture)),
        metallicFactor=0.0,
        roughnessFactor=0.8,
    )
    normal_map = gltf.NormalMaterialTexture(index=file.texture(avatar.normal_map))
    document.materials = [
        gltf.Material(name="Avatar", pbrMetallicRoughness=surface, normalTexture=normal_map)
    ]
    if clip:
        document.animations = [_animation(file, clip, skeleton.parents)]
    return file.finished()


class _File:
    def __init__(self) -> None:
        self.document = gltf.GLTF2()
        self._blob = bytearray()

    def array(
        self, values: ArrayLike, component: int = gltf.FLOAT, target: int | None = None
    ) -> int:
        """Stores values [rows] or [rows, width], and returns their accessor's index."""
        stored: NDArray[Any] = np.asarray(values, COMPONENTS[component])
        rows = stored.reshape(len(stored), -1)
        self.document.accessors.append(
            gltf.Accessor(
                bufferView=self._view(rows.tobytes(), target),
                componentType=component,
                count=len(rows),
                type=next(kind for kind, width in WIDTHS.items() if width == rows.shape[1]),
                min=rows.min(axis=0).tolist(),
                max=rows.max(axis=0).tolist(),
            )
        )
        return len(self.document.accessors) - 1

    def texture(self, picture: Floats) -> int:
        number = len(self.document.images)
        view = self._view(png_of(picture))
        self.document.images.append(gltf.Image(bufferView=view, mimeType="image/png"))
        self.document.textures.append(gltf.Texture(source=number))
        return number

    def finished(self) -> bytes:
        self.document.buffers = [gltf.Buffer(byteLength=len(self._blob))]
        self.document.set_binary_blob(bytes(self._blob))
        self.document.asset = gltf.Asset(generator=GENERATOR)
        return b"".join(self.document.save_to_bytes())

    def _view(self, data: bytes, target: int | None = None) -> int:
        self.document.bufferViews.append(
            gltf.BufferView(
                buffer=0, byteOffset=len(self._blob), byteLength=len(data), target=target
            )
        )
        self._blob += data + bytes(-len(data) % 4)
        return len(self.document.bufferViews) - 1


def _primitive(file: _File, avatar: Avatar) -> gltf.Primitive:
    def attribute(values: ArrayLike, component: int = gltf.FLOAT) -> int:
        return file.array(values, component, gltf.ARRAY_BUFFER)

    bones = np.argsort(-avatar.weights, axis=1, kind="stable")[:, :MAX_BONES]
    weights = np.take_along_axis(avatar.weights, bones, axis=1).astype(np.float32)
    attributes = gltf.Attributes(
        POSITION=attribute(avatar.mesh.vertices),
        NORMAL=attribute(avatar.normals),
        TANGENT=attribute(avatar.tangents),
        TEXCOORD_0=attribute(avatar.uvs),
        JOINTS_0=attribute(bones * (weights > 0), gltf.UNSIGNED_SHORT),
        WEIGHTS_0=attribute(weights),
    )
    indices = file.array(avatar.mesh.faces.ravel(), gltf.UNSIGNED_INT, gltf.ELEMENT_ARRAY_BUFFER)
    return gltf.Primitive(attributes=attributes, indices=indices, material=0)


def _animation(file: _File, clip: Clip, parents: tuple[int, ...]) -> gltf.Animation:
    tracks = [(0, "translation", clip.root)]
    for bone, parent in enumerate(parents):
        above = clip.rotations[:, parent] if parent >= 0 else np.eye(3)
        quats = Rotation.from_matrix(above.swapaxes(-1, -2) @ clip.rotations[:, bone]).as_quat()
        # q and -q are one rotation. A player that blends between them would spin the bone.
        quats[1:] *= np.where((quats[1:] * quats[:-1]).sum(axis=1) < 0, -1, 1).cumprod()[:, None]
        tracks.append((bone, "rotation", quats))
    times = file.array(clip.times)
    return gltf.Animation(
        name=clip.name,
        samplers=[
            gltf.AnimationSampler(input=times, output=file.array(keys)) for *_, keys in tracks
        ],
        channels=[
            gltf.AnimationChannel(
                sampler=number, target=gltf.AnimationChannelTarget(node=bone, path=path)
            )
            for number, (bone, path, _) in enumerate(tracks)
        ],
    )
