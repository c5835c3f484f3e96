name: jobs
runtime:
  name: python
  options:
    virtualenv: venv
