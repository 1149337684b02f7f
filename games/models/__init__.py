from .chat import Message
from .feedback import RuleFeedback
from .heartbeat import Heartbeat
from .match import Ending, Match, Participant, Queue
from .moderation import Case, LogLine, Notice, Report
from .operations import Lateness, Outcome, SiteDetails
from .queue import Proposal, Ticket
from .rating import Rating, RatingChange
from .review import Review
from .room import Connection, Kind, Member, Room, Seat, Speed
from .round import Round, Trick

__all__ = [
    "Case",
    "Connection",
    "Ending",
    "Heartbeat",
    "Kind",
    "Lateness",
    "LogLine",
    "Match",
    "Member",
    "Message",
    "Notice",
    "Outcome",
    "Participant",
    "Proposal",
    "Queue",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Room",
    "Round",
    "RuleFeedback",
    "Seat",
    "SiteDetails",
    "Speed",
    "Ticket",
    "Trick",
]
