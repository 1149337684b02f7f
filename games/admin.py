from games.moderation.staff import cases, players, records, rooms  # noqa: F401 (registers them)
