"""From a document's mean probabilities to its positions and their intervals."""
