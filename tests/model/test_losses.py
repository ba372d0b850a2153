from math import log

import pytest
import torch

from hustings.model import losses
from hustings.model.training import DocumentMeans
from hustings.scheme.codes import CODES

WELFARE, MARKET, CULTURE = (CODES.index(code) for code in ("504", "401", "502"))


def test_sentence_loss_averages_over_coded_units():
    logits = torch.zeros(3, 57)
    logits[0, WELFARE] = log(56)  # probability 56 / (56 + 56)
    found = losses.sentence_loss(logits, torch.tensor([WELFARE, MARKET, losses.NO_CODE]))
    assert found.item() == pytest.approx((log(2) + log(57)) / 2)


def test_polarity_loss_maps_codes_to_left_neutral_and_right():
    logits = torch.tensor([[0.5, 0.3, 0.2]] * 4).log()
    found = losses.polarity_loss(logits, torch.tensor([WELFARE, MARKET, MARKET, losses.NO_CODE]))
    assert found.item() == pytest.approx(-(log(0.5) + 2 * log(0.2)) / 3)
    assert losses.polarity_loss(logits[:1], torch.tensor([CULTURE])).item() == pytest.approx(-log(0.3))


def test_equation_1_skips_documents_with_no_rile():
    found = losses.document_loss(torch.tensor([0.1, -0.4, 0.9]), torch.tensor([0.3, 0.0, torch.nan]))
    assert found.item() == pytest.approx((0.04 + 0.16) / 2)


def test_equation_3():
    polarity = torch.tensor([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]])  # right less left: -0.3 and 0.6
    assert losses.structured_loss(polarity, torch.tensor([-0.1, 0.5])).item() == pytest.approx((0.04 + 0.01) / 2)


def test_equations_2_and_4(settings):
    weights = settings.train.model_copy(update={"alpha": 0.3, "beta": 0.1, "gamma": 0.7})
    found = losses.total_loss(*torch.tensor([2.0, 0.1, 1.0, 0.2]), weights)
    assert found.item() == pytest.approx(0.6 + 0.07 + 0.1 + 0.14)


def test_a_batch_with_no_label_has_no_loss():
    assert losses.sentence_loss(torch.zeros(2, 57), torch.full((2,), losses.NO_CODE)) == 0
    assert losses.document_loss(torch.zeros(1), torch.tensor([torch.nan])) == 0


def test_document_means_remember_earlier_windows_and_pass_the_gradient_to_the_present_one():
    means = DocumentMeans(documents=2, width=1)
    means.update(torch.tensor([1]), torch.tensor([[1.0]]))
    window = torch.tensor([[0.0]], requires_grad=True)
    value = means.update(torch.tensor([1]), window)
    value.sum().backward()
    assert value.item() == pytest.approx(0.95 / 1.95)
    assert window.grad.item() == 1
