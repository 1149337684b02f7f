from .chat import Message
from .club import Club, ClubPlayer, LedgerLine, LedgerPart, Strike
from .daily import DailyDay, DailyDeal, DailyEntry, DailyReply
from .event import Entrant, Event, EventLine, EventPlayer, EventRound, Fixture, Organiser, WeeklyEvent
from .feedback import PhraseReport, RuleFeedback
from .friends import Friendship, Invitation, Presence
from .heartbeat import Heartbeat
from .match import Ending, Match, Participant, Queue
from .moderation import Case, LogLine, Notice, Report
from .night import Night, NightAnswer, NightPlan
from .operations import JobResult, Lateness, Outcome, SiteDetails
from .push import Push, PushChoices, PushKey, Subscription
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
    "Entrant",
    "Event",
    "EventLine",
    "EventPlayer",
    "EventRound",
    "Fixture",
    "Friendship",
    "Heartbeat",
    "Invitation",
    "JobResult",
    "Kind",
    "Lateness",
    "LedgerLine",
    "LedgerPart",
    "LogLine",
    "Match",
    "Member",
    "Message",
    "Night",
    "NightAnswer",
    "NightPlan",
    "Notice",
    "Organiser",
    "Outcome",
    "Participant",
    "PhraseReport",
    "PlayedOut",
    "Presence",
    "Proposal",
    "Push",
    "PushChoices",
    "PushKey",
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
    "Subscription",
    "Ticket",
    "Trick",
    "WeeklyEvent",
]
