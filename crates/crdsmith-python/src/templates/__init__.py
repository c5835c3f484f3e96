"""Lets mypy check these templates as the package that they become part of."""
