"""Boosted trees as plain arrays, since scikit-learn can store its own only as a pickle."""

from typing import Any, NamedTuple, Self

import numpy as np

_DEPTH = 8
_CHUNK_ROWS = 256


class Trees(NamedTuple):
    """Each array has a row for each tree, and a column for each node. A leaf is its own child."""

    feature: np.ndarray
    threshold: np.ndarray
    children: np.ndarray
    value: np.ndarray

    @classmethod
    def of(cls, model: Any, offset: float = 0) -> Self:
        """From a fitted HistGradientBoostingClassifier. `offset` is added to its log odds."""
        trees = [tree.nodes for (tree,) in model._predictors]
        nodes = np.zeros((len(trees), max(map(len, trees))), trees[0].dtype)
        for row, tree in zip(nodes, trees, strict=True):
            row[: len(tree)] = tree
        own = np.arange(nodes.shape[1])
        children = np.stack([np.where(nodes["is_leaf"], own, nodes[side]) for side in ("left", "right")], axis=2)
        value = nodes["value"] + (model._baseline_prediction.item() + offset) / len(trees)
        return cls(nodes["feature_idx"].astype(np.int32), nodes["num_threshold"].copy(), children, value)

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        roots = np.arange(len(self.feature)) * self.feature.shape[1]
        children, scores = self.children + roots[:, None, None], np.empty(len(rows))
        for first in range(0, len(rows), _CHUNK_ROWS):
            chunk = rows[first : first + _CHUNK_ROWS]
            node, row = roots, np.arange(len(chunk))[:, None] * chunk.shape[1]
            for _ in range(_DEPTH):
                node = children.take(2 * node + (chunk.take(row + self.feature.take(node)) > self.threshold.take(node)))
            scores[first : first + _CHUNK_ROWS] = self.value.take(node).sum(axis=1)
        return scores


def fit_classifier(rows: np.ndarray, labels: np.ndarray) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        learning_rate=0.15,
        max_iter=100,
        max_leaf_nodes=48,
        max_depth=_DEPTH,
        l2_regularization=5,
        early_stopping=False,
        random_state=0,
    ).fit(rows, labels)
