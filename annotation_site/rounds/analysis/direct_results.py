"""What a round of direct annotation gives: each photo's picks, and how often they agree."""

from collections import Counter, defaultdict

from annotation_site.rounds.kinds.direct import QUESTION
from annotation_site.rounds.models import Round
from annotation_site.rounds.selectors import counted
from models.tags.agreement.intervals import wilson_interval
from models.tags.agreement.report import NO_ANSWERS, NO_OVERLAP


class DirectResults:
    def __init__(self, round: Round) -> None:
        self.picks: dict[int, Counter[str]] = defaultdict(Counter)
        for photo_id, answers in counted(round).order_by("pk").values_list("task__item", "answers"):
            self.picks[photo_id][answers[QUESTION]] += 1
        compared = [picks for picks in self.picks.values() if picks.total() >= 2]
        agreed = sum(max(picks.values()) >= 2 for picks in compared)
        self.items = len(compared)
        self.agreement_exists = agreed / len(compared) if compared else None
        self.interval = wilson_interval(agreed, len(compared))
        self.reason = None if compared else NO_OVERLAP if self.picks else NO_ANSWERS

    def best_picks(self) -> dict[int, str]:
        """Return each photo's commonest pick. A tie goes to the pick that was made first."""
        return {photo: picks.most_common(1)[0][0] for photo, picks in self.picks.items()}
