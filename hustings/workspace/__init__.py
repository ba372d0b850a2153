"""A workspace: a git and DVC project that runs the installed pipeline on a data folder."""
