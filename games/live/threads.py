"""The threads on which sockets use the database. Work on one set never queues behind another's."""

from courtpiece_site.core.threads import DatabaseThreads

for_play = DatabaseThreads("play", 3)
# A crowd that is arriving must not hold up those who are playing.
for_arrivals = DatabaseThreads("arrivals", 1)
# Behind a backlog of moves the leases would lapse, and every socket would reconnect at the worst moment.
for_leases = DatabaseThreads("leases", 1)
