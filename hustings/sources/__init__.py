"""What a data folder holds, as frames: a module for each source."""
