# {{mark}}

"""Builds in a new folder each time. setuptools never clears `build/`, so a wheel would keep Kinds that are gone."""

import tempfile

from setuptools import setup  # type: ignore[import-untyped,unused-ignore]

with tempfile.TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
