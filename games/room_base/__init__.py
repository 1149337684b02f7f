"""What every kind of room is built on: its set-up, opening it, seating people, and who may do what in it."""
