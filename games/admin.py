from games.moderation.staff import cases, clubs, players, records, rooms  # noqa: F401 (registers them)
