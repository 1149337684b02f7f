from games.management.checking import CheckingCommand, Report
from games.pairing.record import check_event
from games.rules.record import read_file


class Command(CheckingCommand):
    help = "Print each tournament record's standings and next round, as one line of JSON. Exits 1 if any is bad."

    def report_on(self, data: bytes) -> Report:
        return check_event(read_file(data))
