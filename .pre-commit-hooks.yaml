- id: puz-check
  name: puz check
  description: Check every spec.
  entry: puz check
  language: rust
  # A spec can load a file of any name, and a commit that only deletes one matches no pattern.
  always_run: true
  pass_filenames: false

- id: puz-fmt
  name: puz fmt
  description: Lay out the specs that changed, except those that puz.yaml excludes.
  entry: puz fmt --force-exclude
  language: rust
  files: (?i)\.puz$
  # puz already uses every core.
  require_serial: true

# The same two with the `puz` on the PATH, so that nothing is compiled.
- id: puz-check-system
  name: puz check
  description: Check every spec, with the installed puz.
  entry: puz check
  language: system
  always_run: true
  pass_filenames: false

- id: puz-fmt-system
  name: puz fmt
  description: Lay out the specs that changed, with the installed puz.
  entry: puz fmt --force-exclude
  language: system
  files: (?i)\.puz$
  require_serial: true
