- id: docgen-build
  name: docgen build
  description: Validate every fixture and write the site.
  entry: docgen build
  language: python
  pass_filenames: false
  always_run: true
- id: docgen-check
  name: docgen check
  description: Check that the site, the prose, the schemas and the fixtures agree.
  entry: docgen check
  language: python
  pass_filenames: false
  always_run: true
