- id: puz-check
  name: puz check
  description: Check every spec when a spec or its data changes.
  entry: puz check
  language: rust
  files: \.(puz|ya?ml|json|csv|tsv|txt)$
  # A changed import or data file can break a spec that did not change.
  pass_filenames: false

- id: puz-fmt
  name: puz fmt
  description: Lay out the specs that changed.
  entry: puz fmt
  language: rust
  files: \.puz$
