from .chat import Message
from .feedback import RuleFeedback
from .heartbeat import Heartbeat
from .match import Ending, Match, Participant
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
    "Room",
    "Round",
    "RuleFeedback",
    "Seat",
    "Speed",
    "Trick",
]
