"""Tournaments as pure functions of their record: who stands where, and who meets next."""
