"""The rules pages, the glossary and a first game's tips."""
