from games.moderation.staff import cases, clubs, daily, events, players, records, rooms  # noqa: F401 (registers them)
