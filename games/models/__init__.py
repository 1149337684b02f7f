from .chat import Message
from .feedback import RuleFeedback
from .heartbeat import Heartbeat
from .match import Ending, Match, Participant, Queue
from .queue import Proposal, Ticket
from .rating import Rating, RatingChange
from .review import Review
from .room import Connection, Kind, Member, Room, Seat, Speed
from .round import Round, Trick

__all__ = [
    "Connection",
    "Ending",
    "Heartbeat",
    "Kind",
    "Match",
    "Member",
    "Message",
    "Participant",
    "Proposal",
    "Queue",
    "Rating",
    "RatingChange",
    "Review",
    "Room",
    "Round",
    "RuleFeedback",
    "Seat",
    "Speed",
    "Ticket",
    "Trick",
]
