"""Predictors that always give the same answers, and edits to the schemas that they answer in."""

from dataclasses import replace

import onnx
from onnx import TensorProto, helper

from models.predictor.manifest import NETWORK, read_predictor_info, write_predictor_info
from models.tags.schema.files import load_schema, schema_to_data
from models.vision.encoding.framing import Framing

SURE = 0.75


def scores_for(schema, answers):
    """Each answer is 75% likely. An attribute with none gets its first option."""
    scores = []
    for attribute in schema.attributes:
        chosen, rest = answers.get(attribute.name, attribute.option_names[0]), 1 - SURE
        others = len(attribute.options) - 1
        scores += [SURE if name == chosen else rest / others for name in attribute.option_names]
    return scores + [1] * len(schema.attributes)


def write_constant_predictor(folder, schema, answers, **facts):
    facts = {"trained_on": frozenset(), "sources": {}, **facts}
    info = read_predictor_info()
    write_predictor_info(
        replace(info, schema=schema, framing=Framing(8, 8), frozen=False, **facts), folder
    )
    scores = scores_for(schema, answers)
    value = helper.make_tensor("value", TensorProto.FLOAT, [1, len(scores)], scores)
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["scores"], value=value)],
        "constant",
        [helper.make_tensor_value_info("pixels", TensorProto.UINT8, [1, 8, 8, 3])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, [1, len(scores)])],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
    onnx.save(model, folder / NETWORK)
    return folder


def edited(schema, **changes):
    """A schema's data, with some attributes' fields changed, or with None to remove one."""
    data = schema_to_data(load_schema(schema) if isinstance(schema, str) else schema)
    attributes = [
        entry | {"was": entry["name"]} | changes.get(entry["name"], {})
        for entry in data["attributes"]
        if changes.get(entry["name"], {}) is not None
    ]
    return data | {"attributes": attributes, "defaults": []}


def options(*names, **was):
    """Options that keep their names, and then new ones with those that they come from."""
    return {"options": [*names, *({"name": name, "was": old} for name, old in was.items())]}


SPECTACLES = {"glasses": options("none", "sun", spectacles="clear")}
