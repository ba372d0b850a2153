"""Divide a corpus into the training, test and new periods, and the training period into folds."""
