"""Live rooms: the one write path, its deadlines, and the sockets that show it."""
