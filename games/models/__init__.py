from .chat import Message
from .club import Club, ClubPlayer, LedgerLine, LedgerPart, Strike
from .daily import DailyDay, DailyDeal, DailyEntry, DailyReply
from .feedback import RuleFeedback
from .heartbeat import Heartbeat
from .match import Ending, Match, Participant, Queue
from .moderation import Case, LogLine, Notice, Report
from .operations import JobResult, Lateness, Outcome, SiteDetails
from .puzzle import PuzzleAttempt, PuzzleRating, SolverRating
from .queue import Proposal, Ticket
from .rating import Rating, RatingChange
from .review import Review
from .room import Connection, Kind, Member, Room, Seat, Speed
from .round import PlayedOut, Round, Trick
from .scorepad import Scorepad

__all__ = [
    "Case",
    "Club",
    "ClubPlayer",
    "Connection",
    "DailyDay",
    "DailyDeal",
    "DailyEntry",
    "DailyReply",
    "Ending",
    "Heartbeat",
    "JobResult",
    "Kind",
    "Lateness",
    "LedgerLine",
    "LedgerPart",
    "LogLine",
    "Match",
    "Member",
    "Message",
    "Notice",
    "Outcome",
    "Participant",
    "PlayedOut",
    "Proposal",
    "PuzzleAttempt",
    "PuzzleRating",
    "Queue",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Room",
    "Round",
    "RuleFeedback",
    "Scorepad",
    "Seat",
    "SiteDetails",
    "SolverRating",
    "Speed",
    "Strike",
    "Ticket",
    "Trick",
]
