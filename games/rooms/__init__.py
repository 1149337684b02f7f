"""Solo games and rooms for friends: choosing rules, inviting, seating, hosting and chat."""
