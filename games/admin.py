from games.moderation.staff import cases, clubs, daily, players, records, rooms  # noqa: F401 (registers them)
