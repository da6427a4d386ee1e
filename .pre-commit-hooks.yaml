- id: forensics
  name: forensics
  description: Check the line anchors, quotes, figures and claims in Markdown.
  entry: forensics check --tracked
  language: python
  # A commit of code alone can break a document, so every commit checks them all.
  pass_filenames: false
  always_run: true
