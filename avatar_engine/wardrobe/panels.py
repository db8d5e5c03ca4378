"""The surfaces that garments are made of, and a few common shapes of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from avatar_engine.geometry.arrays import Floats, Indices, dot, length, mix, reject, unit
from avatar_engine.geometry.mesh import Mesh
from avatar_engine.wardrobe.canvas import Cloth
from avatar_engine.wardrobe.form import FRONT, Form
from avatar_engine.wardrobe.measures import MIRROR, Follows
from avatar_engine.wardrobe.tubes import interpolated

SLIVER = 1e-9


@dataclass(frozen=True, eq=False)
class Panel:
    mesh: Mesh
    chart: Floats
    """Each vertex's place on its cloth, in metres: [vertices, 2]."""
    cloth: Cloth
    follows: Follows = "trunk"
    is_lining: bool = False
    """A lining meets its garment in a crease. Other panels that meet are sewn smooth."""
    shadows: tuple[tuple[int, Floats], ...] = ()
    """The side and the outline, on the form's chart, of each place that it lies over."""

    @property
    def triangles(self) -> int:
        """How many of its faces have any area, and so outlast sewing."""
        return int((length(self.mesh.face_vectors) > SLIVER).sum())


def paired(panels: Iterable[Panel]) -> list[Panel]:
    """Returns panels on the left together with their mirror images."""
    return [
        either
        for panel in panels
        for either in (
            panel,
            replace(
                panel,
                mesh=Mesh(panel.mesh.vertices * MIRROR, panel.mesh.faces[:, ::-1]),
                shadows=tuple((side, outline * (-1, 1)) for side, outline in panel.shadows),
            ),
        )
    ]


def grid(
    points: Floats,
    cloth: Cloth,
    chart: tuple[ArrayLike, ArrayLike] | None = None,
    follows: Follows = "trunk",
    facing: ArrayLike | None = None,
) -> Panel:
    """Joins points [rows, columns, 3] into a panel that faces away from its middle, or `facing`.

    Without a chart, its rows run across the cloth, centred, and its columns up it from 0.
    """
    if chart is None:
        down, across = (
            np.concatenate([[0], length(np.diff(points, axis=axis)).mean(axis=1 - axis).cumsum()])
            for axis in (0, 1)
        )
        chart = across - across[-1] / 2, down[:, None]
    places = np.stack([np.broadcast_to(axis, points.shape[:2]) for axis in chart], axis=-1)
    mesh = Mesh(points.reshape(-1, 3), _grid_faces(*points.shape[:2]))
    outward = points - points.mean(axis=(0, 1)) if facing is None else facing
    outward = np.broadcast_to(outward, points.shape).reshape(-1, 3)
    if dot(mesh.face_vectors, outward[mesh.faces].sum(axis=1)).sum() < 0:
        mesh = Mesh(mesh.vertices, mesh.faces[:, ::-1])
    return Panel(mesh, places.reshape(-1, 2), cloth, follows)


def lid(ring: Floats, inward: Floats, cloth: Cloth, follows: Follows) -> Panel:
    """Closes an opening with a cone that reaches `inward`, so that nobody sees into a garment."""
    tip = (ring.min(axis=0) + ring.max(axis=0)) / 2 + inward
    points = np.stack([ring, np.broadcast_to(tip, ring.shape)])
    return replace(grid(points, cloth, (0, 0), follows, -inward), is_lining=True)


def lining(part: str) -> Cloth:
    return Cloth(part, tone=0.55)


def patch(
    form: Form, edges: ArrayLike, cloth: Cloth, lift: ArrayLike = 0.005, side: int = FRONT
) -> Panel:
    """Lays a thick strip on the form, between the left and right ends of rungs [rungs, 2, 2].

    `lift` is its height over the form, for the whole of it or for each rung.
    """
    edges = np.asarray(edges, float)
    spans = length(np.diff(edges, axis=0)).max(axis=1)
    along = [0.0]
    for rung, span in enumerate(spans):
        along += [*np.linspace(rung, rung + 1, form.steps(span / 0.03) + 1)[1:]]
    rungs = np.column_stack([edges.reshape(-1, 4), np.broadcast_to(lift, len(edges))])
    rungs = interpolated(along, np.arange(len(edges), dtype=float), rungs)
    columns = form.steps(length(edges[:, 1] - edges[:, 0]).max() / 0.035) + 1
    chart = mix(rungs[:, None, :2], rungs[:, None, 2:4], np.linspace(0, 1, columns))
    lifts = np.repeat(rungs[:, 4:], columns, axis=1) + form.sag / 2
    outline = np.concatenate([chart[:, 0], chart[::-1, -1]])
    if form.is_fine:
        chart, lifts = np.pad(chart, ((1, 1), (1, 1), (0, 0)), "edge"), np.pad(lifts, 1)
    points, normals = form.at(chart[..., 0], chart[..., 1], side)
    points += normals * lifts[..., None]
    panel = grid(points, cloth, (chart[..., 0], chart[..., 1]), facing=normals)
    return replace(panel, shadows=((side, outline),))


def strip(path: ArrayLike, width: ArrayLike) -> Floats:
    """Returns the rungs of a strip that runs up or down the chart along a path [points, 2]."""
    half = np.multiply.outer(np.asarray(width) / 2, [(-1, 0), (1, 0)])
    return np.asarray(path)[:, None] + half


def cord(form: Form, path: Floats, radius: ArrayLike, cloth: Cloth) -> Panel:
    """Returns a round cord along a path [points, 3]."""
    along = unit(np.gradient(path, axis=0))
    outward = [unit(reject(unit([0.1, 0.5, 1]), along[0]))]
    for direction in along[1:]:
        outward.append(unit(reject(outward[-1], direction)))
    angles = np.linspace(0, 2 * np.pi, form.steps(5, 3) + 1)[:, None, None]
    rings = np.cos(angles) * outward + np.sin(angles) * np.cross(along, outward)
    return grid(path + rings * np.reshape(radius, (-1, 1)), cloth, facing=rings)


def pad(
    form: Form,
    centre: Floats,
    radii: ArrayLike,
    cloth: Cloth,
    squareness: float = 0.0,
    follows: Follows = "trunk",
) -> Panel:
    """Returns an ellipsoid or, as `squareness` nears 1, a box. It is painted as seen from ahead."""
    radii = np.asarray(radii)
    steps = 4 * form.steps(1.6 + 12 * radii.max())
    round_z = np.linspace(0, 2 * np.pi, steps + 1) + np.pi / 4
    from_z = np.linspace(0, np.pi, steps // 2 + 2)[:, None]
    xyz = np.sin(from_z) * np.cos(round_z), np.sin(from_z) * np.sin(round_z), np.cos(from_z)
    sphere = np.stack(np.broadcast_arrays(*xyz), axis=-1)
    points = radii * np.sign(sphere) * np.abs(sphere.round(9)) ** (1 - squareness)
    return grid(centre + points, cloth, (points[..., 0], points[..., 1]), follows)


def _grid_faces(rows: int, columns: int) -> Indices:
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
