# Both hooks run the crdsmith that is on the PATH, so they need no Rust. They run on every commit, since any file may be
# a source, and a run with no change takes a few hundredths of a second.
- id: crdsmith-regen
  name: regenerate Pulumi SDKs
  description: Brings the SDKs of crdsmith.toml up to date.
  entry: crdsmith regen
  language: system
  pass_filenames: false
  always_run: true
- id: crdsmith-check
  name: check Pulumi SDKs
  description: Fails if an SDK of crdsmith.toml is out of date, and writes nothing.
  entry: crdsmith regen --check
  language: system
  pass_filenames: false
  always_run: true
