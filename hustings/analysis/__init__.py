"""Code and place any documents with a trained model. No workspace is needed."""
