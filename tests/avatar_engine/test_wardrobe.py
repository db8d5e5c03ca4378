import gc
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from avatar_engine.body.anny_body import Physique, body_of
from avatar_engine.export.skin import limit_influences
from avatar_engine.figure.style import checked_style, restyled
from avatar_engine.figure.vocabulary import figure_schema
from avatar_engine.geometry.arrays import length
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh, joined
from avatar_engine.geometry.raster import visible
from avatar_engine.geometry.studio import photograph
from avatar_engine.motion.built_in import built_in_clip
from avatar_engine.wardrobe import outfit as outfits
from avatar_engine.wardrobe.garments import BOTTOMS, SHOES, TOPS
from avatar_engine.wardrobe.outfit import TRIANGLES, dress

PHYSIQUES = {
    "man": Physique(0, 0.4, 1, 0.7),
    "woman": Physique(1, 0.2),
    "child": Physique(years=4),
    "heavy old man": Physique(0, 1, 0.2, years=80),
    "heavy woman": Physique(1, 1, 0.2, 0.3),
}
WORN = ("gloves", "belt", "cape", "backpack", "apron", "wings")
SHAPING = ("top", "sleeves", "bottom", "shoes", "neckwear", *WORN)
EVERYTHING = dict.fromkeys(WORN, "yes")


def options(name):
    return figure_schema().attribute(name).option_names


any_tags = st.fixed_dictionaries(
    {name: st.sampled_from(options(name)) for name in (*SHAPING, "clothing")}
)


@cache
def person(name):
    return body_of(PHYSIQUES[name].points())


def poses(skeleton):
    """A T pose, a full stride, a lifted foot and a wave."""
    spread = np.tile(np.eye(3), (len(skeleton.names), 1, 1))
    for side, degrees in (("Left", 38), ("Right", -38)):
        arm = skeleton.branch(skeleton.names.index(f"{side}Arm"))
        spread[arm] = Rotation.from_euler("z", degrees, degrees=True).as_matrix()
    walk, wave = (built_in_clip(name, skeleton).rotations for name in ("walk", "wave"))
    return spread, walk[9], walk[34], wave[3]


def flaws(body, outfit, size=200):
    """The most pixels, in any pose and view, that show the cut edge of the skin.

    That edge lies under the cloth, so it shows only through a gap or by poking out.
    """
    corners = outfit.covered[body.mesh.faces]
    kept = ~corners.all(axis=1)
    mesh = joined(
        [Mesh(body.mesh.vertices, body.mesh.faces[kept]), *(p.mesh for p in outfit.pieces)]
    )
    weights = np.concatenate([body.weights, *(limit_influences(p.weights) for p in outfit.pieces)])
    hidden = np.pad(outfit.covered, (0, len(mesh.vertices) - len(outfit.covered)))[:, None]
    height, worst = body.mesh.vertices[:, 1].max(), 0
    for turn, rotations in enumerate(poses(body.skeleton)):
        posed = Mesh(
            body.skeleton.skin(mesh.vertices, weights, rotations, body.skeleton.joints[0]),
            mesh.faces,
        )
        for azimuth in (20 + 45 * turn, 200 + 45 * turn):
            camera = Camera.framing(np.array([0, height / 2, 0]), height, azimuth, 5, 25)
            seen = visible(posed, camera, size).interpolate(hidden, mesh.faces)
            worst = max(worst, int((seen > 0.7).sum()))
    return worst


@pytest.mark.parametrize("name", [*SHAPING, "top_pattern", "bottom_pattern"])
def test_every_option_looks_unlike_the_others(name):
    plain = checked_style({"top": "t_shirt", "bottom": "trousers", "shoes": "flats"})
    colours = {part: plain.colours[part] for part in ("top", "bottom")}
    styles = {
        option: restyled(plain, {name: option}, colours)
        for option in options(name)
        if option != "usual"
    }
    middle, height = {"shoes": (0.1, 0.6), "neckwear": (1.3, 0.5)}.get(name, (0.9, 1.5))
    camera = Camera.framing(np.array([0, middle, 0]), height, 30, 5, 25)
    pictures = {
        option: np.asarray(photograph(dress(person("woman"), style).pieces, camera, 96), int)
        for option, style in styles.items()
    }
    for first, second in combinations(pictures, 2):
        differing = (np.abs(pictures[first] - pictures[second]).max(axis=2) > 12).sum()
        assert differing > 15, (first, second)


@pytest.mark.parametrize(("number", "top"), [*enumerate(options("top"))])
def test_no_skin_pokes_through_and_no_gap_opens_in_motion(number, top):
    body = person([*PHYSIQUES][number % len(PHYSIQUES)])
    tags = {name: options(name)[number % len(options(name))] for name in ("bottom", "shoes")}
    assert flaws(body, dress(body, checked_style({"top": top} | tags))) <= 2


@settings(max_examples=25, deadline=None)
@given(any_tags, st.sampled_from([*PHYSIQUES]), st.sampled_from([*TRIANGLES]))
@example(
    EVERYTHING | {"top": "lab_coat", "neckwear": "stethoscope", "shoes": "sandals"}, "man", "low"
)
@example(
    EVERYTHING | {"top": "lab_coat", "sleeves": "none", "neckwear": "stethoscope"}, "man", "low"
)
@example({"top": "tank_top", "bottom": "shorts", "shoes": "barefoot"}, "heavy woman", "medium")
def test_any_outfit_is_decent_whole_and_within_its_triangles(tags, name, detail):
    body = person(name)
    outfit = dress(body, checked_style(tags, detail=detail))
    assert sum(len(piece.mesh.faces) for piece in outfit.pieces) <= TRIANGLES[detail]
    for piece in outfit.pieces:
        assert np.isfinite(piece.mesh.vertices).all()
        assert 0 < piece.uvs.min() < piece.uvs.max() < 1
        assert piece.weights.min() > -1e-6
        np.testing.assert_allclose(piece.weights.sum(axis=1), 1, atol=1e-4)
    x, y, _ = body.mesh.vertices.T
    shoulder, hip, knee = (body.skeleton.joint(f"Left{bone}") for bone in ("Arm", "UpLeg", "Leg"))
    ribs = hip[1] + 0.65 * (shoulder[1] - hip[1])
    arms = body.weight_of("LeftArm") + body.weight_of("RightArm") > 0.02
    private = ~arms & (y > (hip[1] + knee[1]) / 2) & (y < ribs)
    chest = body.mesh.vertices[(y > ribs) & (y < shoulder[1]) & (x > 0.3 * shoulder[0]) & ~arms]
    private |= length(body.mesh.vertices - chest[chest[:, 2].argmax()]) < 0.1 * shoulder[0]
    assert outfit.covered[private].all()
    assert not outfit.covered[body.weight_of("Head") > 0.6].any()


def test_the_check_for_flaws_sees_skin_outside_a_top():
    body = person("man")
    outfit = dress(body, checked_style({"top": "tank_top"}))
    top, *rest = outfit.pieces
    shrunk = replace(top, mesh=Mesh(top.mesh.vertices - 0.02 * top.normals, top.mesh.faces))
    assert flaws(body, replace(outfit, pieces=[shrunk, *rest])) > 10


def test_the_vocabulary_and_the_tables_agree():
    for name, table in (("top", TOPS), ("bottom", BOTTOMS), ("shoes", SHOES)):
        assert set(options(name)) == set(table)


def test_a_top_spans_the_hollows_of_the_chest():
    body = person("heavy woman")
    top = dress(body, checked_style({"top": "tank_top"})).pieces[0].mesh.vertices
    skin = body.mesh.vertices
    shoulder, waist = (body.skeleton.joint(bone) for bone in ("LeftArm", "Spine1"))
    chest = skin[(skin[:, 1] > waist[1]) & (skin[:, 1] < shoulder[1])]
    _, height, furthest = chest[chest[:, 2].argmax()]
    middle = top[(np.abs(top[:, 0]) < 1e-4) & (top[:, 2] > shoulder[2])]
    middle = middle[middle[:, 1].argsort()]
    assert np.interp(height, middle[:, 1], middle[:, 2]) > furthest - 0.002


def test_a_new_colour_or_pattern_only_repaints():
    style = checked_style({"top": "shirt"})
    first = dress(person("man"), style).pieces[0]
    for tags, colours in (({}, {"top": "#ff0000"}), ({"top_pattern": "checks"}, {})):
        again = dress(person("man"), restyled(style, tags, colours)).pieces[0]
        assert again.mesh is first.mesh
        assert (again.texture != first.texture).mean() > 0.2


def test_an_outfit_is_forgotten_with_its_body():
    gc.collect()
    before = len(outfits._last_cuts)
    dress(body_of(Physique().points()), checked_style({}))
    gc.collect()
    assert len(outfits._last_cuts) == before


def test_hair_is_lifted_over_a_hood_and_left_alone_on_the_head():
    body = person("woman")
    skin, neck = body.mesh, body.skeleton.joint("Neck")
    x, y, z = (skin.vertices - neck).T
    back = (np.abs(x) < 0.04) & (np.abs(y + 0.07) < 0.02) & (z < -0.03)
    hair = skin.vertices + 0.02 * skin.normals
    hooded, plain = (
        length(dress(body, checked_style({"top": top})).over(hair) - hair)
        for top in ("hoodie", "t_shirt")
    )
    assert hooded[back].min() > 0.025
    assert plain[back].max() < 0.015
    assert not hooded[y > 0.1].any()
