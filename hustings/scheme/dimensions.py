"""Scales other than RILE, in closed form. `shares` has one row a document and one column a code."""

from collections.abc import Callable

import numpy as np

from hustings.scheme.codes import CODES
from hustings.scheme.scales import SIDES, poles, weigh

Formula = Callable[[np.ndarray], np.ndarray]

_ECONOMIC = poles(
    ["401", "402", "407", "414", "505", "507", "702"],
    ["403", "404", "406", "409", "412", "413", "415", "503", "504", "701"],
)
_SOCIAL = poles(
    ["104", "109", "601", "603", "605", "608"],
    ["105", "106", "107", "201", "202", "416", "501", "503", "602", "604", "607", "705"],
)
_EU = poles(["108"], ["110"])
# Added to both sides of a ratio, so that an issue which a manifesto hardly mentions gives a position near 0.
_OFFSET = 0.005

# Greene (2015) merges these pairs. Giebler et al. (2015) add 401 and 403.
_OPPOSED = (
    "101-102 104-105 107-109 108-110 203-204 301-302 406-407 409-414 504-505 506-507 601-602 603-604 607-608 701-702"
)
_MERGED = [pair.split("-") for pair in _OPPOSED.split()]
_ISSUES = [*_MERGED, *([code] for code in CODES[1:] if code not in _OPPOSED)]
_CLARITY = [*_MERGED, ["401", "403"]]


def log_ratio(shares: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Unlike a difference of shares, this does not mistake how much a party says for which side it takes."""
    return np.log((weigh(shares, sides > 0) + _OFFSET) / (weigh(shares, sides < 0) + _OFFSET))


DIMENSIONS: dict[str, Formula] = {
    "left_right": lambda shares: (log_ratio(shares, _ECONOMIC) + log_ratio(shares, _SOCIAL)) / 2,
    "economic": lambda shares: log_ratio(shares, _ECONOMIC),
    "social": lambda shares: log_ratio(shares, _SOCIAL),
    "eu": lambda shares: log_ratio(shares, _EU),
}


def manifestor_scales(shares: np.ndarray) -> dict[str, np.ndarray]:
    """The scales that manifestoR and the main dataset compute from one manifesto. NaN where one is undefined."""

    def total(*codes: str) -> np.ndarray:
        return weigh(shares, poles(codes))

    right, left = weigh(shares, SIDES > 0), weigh(shares, SIDES < 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        issues = np.column_stack([total(*issue) for issue in _ISSUES])
        issues /= issues.sum(axis=1, keepdims=True)
        return {
            "rile_ratio_1": (right - left) / (right + left),
            "rile_ratio_2": right / np.where(left > 0, left, np.nan),
            "planeco": 100 * total("403", "404", "412"),
            "markeco": 100 * total("401", "414"),
            "welfare": 100 * total("503", "504"),
            "intpeace": 100 * total("102", "105", "106"),
            "diversity_shannon": np.exp(-weigh(issues, np.log(np.where(issues > 0, issues, 1)))),
            "diversity_herfindahl": 1 / weigh(issues, issues),
            "clarity": sum(np.abs(total(one) - total(other)) for one, other in _CLARITY)
            / sum(total(*pair) for pair in _CLARITY),
        }
