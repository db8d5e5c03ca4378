import numpy as np
import pytest
import torch

from models.predictor.networks.base import (
    Network,
    cross_entropy,
    make_targets,
    squared_error,
    visibility_loss,
)
from models.predictor.networks.calibration import Calibrated, Cooccurrence
from models.tags.schema import UNANSWERED, UNKNOWN
from models.tags.table import TagTable
from tests.support.toy_dataset import SCHEMA


def targets_of(tags, *colour_votes):
    rows = [("p", str(who), [vote, UNKNOWN, UNANSWERED]) for who, vote in enumerate(colour_votes)]
    return make_targets(SCHEMA, np.array([tags], np.int16), TagTable.from_rows(SCHEMA, rows))


def test_votes_become_shares():
    targets = targets_of([0, UNKNOWN, UNANSWERED], 0, 0, 0, 2, UNKNOWN)
    assert targets.distribution[0, 0].tolist() == [0.75, 0, 0.25]
    assert targets.visible[0].tolist() == pytest.approx([0.8, 0, 0])
    assert targets.asked[0].tolist() == [1, 1, 0]


@pytest.mark.parametrize("votes", [(0, 0, 2), (0, 2), (UNKNOWN, UNKNOWN, 0)])
def test_a_reviewers_verdict_outranks_the_votes(votes):
    targets = targets_of([2, UNKNOWN, UNANSWERED], *votes)
    assert targets.distribution[0, 0].tolist() == [0, 0, 1]
    assert targets.visible[0, 0] == 1


def test_missing_tags_cost_nothing():
    targets = targets_of([2, UNKNOWN, UNANSWERED], 2)
    log = np.log
    assert cross_entropy(torch.zeros(1, 3, 3), targets)[0].tolist() == pytest.approx([log(3), 0, 0])
    assert squared_error(torch.full((1, 3), 0.5), targets)[0].tolist() == [2.25, 0, 0]
    visibility = visibility_loss(torch.zeros(1, 3), targets)[0].tolist()
    assert visibility == pytest.approx([log(2), log(2), 0])


def test_calibration_undoes_overconfidence():
    torch.manual_seed(0)
    honest = torch.randn(1, 4000, 3, 4)
    tags = torch.distributions.Categorical(logits=honest[0, ..., :3]).sample().numpy()
    tags[:, 2] = UNANSWERED
    targets = make_targets(SCHEMA, tags)
    network = Network(SCHEMA, targets)
    model = Calibrated(network, targets, (4 * honest - network.base_rates, targets), None)
    assert model.option_scales.tolist() == pytest.approx([0.25, 0.25, 1], rel=0.1)


def test_a_sure_tag_settles_a_doubtful_one_that_goes_with_it():
    tags = np.array([[0, 0, 0], [2, 2, 1]] * 200, np.int16)
    doubtful = torch.tensor([[[0.98, 0.01, 0.01], [0.45, 0.02, 0.53], [0.4, 0.6, 0]]])
    moved = Cooccurrence(SCHEMA, make_targets(SCHEMA, tags))(doubtful)[0]
    assert moved[1].argmax() == 0
    assert moved.sum(-1).tolist() == pytest.approx([1, 1, 1])
    assert torch.equal(moved[2], doubtful[0, 2]), "an attribute of weight 0 stands apart"
