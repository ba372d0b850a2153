"""One module per DVC stage: settings and tables in, a library call, tables out."""
