from games.management.checking import CheckingCommand, Report
from games.rules.record import check_file


class Command(CheckingCommand):
    help = "Play match records again, and print one line of JSON for each. Exits 1 if any is bad."

    def report_on(self, data: bytes) -> Report:
        return check_file(data).to_dict()
