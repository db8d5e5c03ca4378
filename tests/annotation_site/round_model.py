"""What a round should hold, kept in plain dictionaries and worked out the slow, obvious way."""

from collections import Counter
from dataclasses import dataclass, field

import krippendorff
import numpy as np


@dataclass
class RoundModel:
    """A vote's key is its person, its photo and its attribute."""

    options: dict
    promised: dict = field(default_factory=dict)
    """The votes that their authors were told are counted."""
    spare: dict = field(default_factory=dict)
    """Those that their authors were told are not, and that may count if a slot comes free."""
    left_out: set = field(default_factory=set)
    verdicts: dict = field(default_factory=dict)

    def note(self, person, photo, answers, is_counted):
        for name, option in answers.items():
            key = (person, photo, name)
            was_promised = key in self.promised
            self.forget(lambda other, key=key: other == key)
            (self.promised if is_counted or was_promised else self.spare)[key] = option

    def forget(self, is_gone):
        for votes in (self.promised, self.spare):
            for key in list(filter(is_gone, votes)):
                del votes[key]

    def check(self, counted):
        """Every promise is kept, and nothing is counted that nobody gave."""
        wanted = {key: one for key, one in self.promised.items() if key[0] not in self.left_out}
        assert wanted.items() <= counted.items()
        assert counted.items() <= (wanted | self.spare).items()
        assert not [key for key in counted if key[0] in self.left_out]
        # A spare that has found a slot keeps it.
        self.promised |= counted

    def tags(self, counted, photo):
        """→ the photo's settled tags, and the attributes that are left to decide"""
        tags, undecided = {}, []
        for name in self.options:
            votes = Counter(one for key, one in counted.items() if key[1:] == (photo, name))
            leaders = [one for one in votes if votes[one] == max(votes.values())]
            if name in self.verdicts.get(photo, {}):
                tags[name] = self.verdicts[photo][name]
            elif len(leaders) == 1:
                tags[name] = leaders[0]
            elif leaders:
                undecided.append(name)
        if tags.get("length") == "short" and tags.get("parting", "none") != "none":
            del tags["parting"]
            undecided.append("parting")
        return tags, undecided

    def alpha(self, counted, name):
        """By the `krippendorff` package. None where it is undefined."""
        votes = Counter((key[1], one) for key, one in counted.items() if key[2] == name)
        photos = sorted({photo for photo, _ in votes})
        table = np.array([[votes[photo, one] for one in self.options[name]] for photo in photos])
        paired = table[table.sum(axis=1) > 1] if photos else table
        if not len(paired) or np.count_nonzero(paired.sum(axis=0)) < 2:
            return None
        level = "ordinal" if name == "length" else "nominal"
        return krippendorff.alpha(value_counts=paired, level_of_measurement=level)

    def continued(self, options, split):
        """The next round's model, in which the option `split` of length is asked again."""

        def carries(name, option):
            return (name, option) != ("length", split)

        return RoundModel(
            options,
            promised={key: one for key, one in self.promised.items() if carries(key[2], one)},
            left_out=set(self.left_out),
            verdicts={
                photo: {name: one for name, one in answers.items() if carries(name, one)}
                for photo, answers in self.verdicts.items()
            },
        )
