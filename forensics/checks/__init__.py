"""One module a kind of statement: documents and evidence in, findings out."""
