"""The data team's UI. It only reads the workspace."""
