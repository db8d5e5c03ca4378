"""What an import of photos will do, or has done."""

from collections.abc import Iterable
from dataclasses import dataclass

from models.common.wording import how_many
from models.datasets.fairface import TIGHT_CROP_SIZE, USE_WIDE_CROPS, Groups


@dataclass(frozen=True)
class Regrouping:
    """What a CSV does to the groups of photos that are in the library already."""

    filled: int
    """How many photos gain a group that they lacked."""
    overwritten: list[str]
    """A line for each photo that loses a value to another."""

    @classmethod
    def of(cls, photos: Iterable[tuple[str, Groups, Groups]]) -> "Regrouping":
        """From each photo's name, its stored groups, and those that the CSV gives."""
        filled, overwritten = 0, []
        for name, stored, given in photos:
            filled += bool(given.keys() - stored.keys())
            if changes := [
                f"{group} from {stored[group]} to {value}"
                for group, value in given.items()
                if stored.get(group, value) != value
            ]:
                overwritten.append(f"{name}: The CSV changes its {', '.join(changes)}.")
        return cls(filled, overwritten)


@dataclass(frozen=True)
class PhotoImport:
    added: int
    already_there: int
    with_groups: int
    regrouping: Regrouping
    unreadable: list[str]
    passed_over: list[str]
    tight_crops: int
    """How many photos have the size of FairFace's crops with padding 0.25."""
    is_plan: bool = True

    @property
    def problems(self) -> list[str]:
        """All that the user should know beyond the summary, the weightiest first."""
        notes = [*self.regrouping.overwritten, *self.unreadable, *self.passed_over]
        if not self.tight_crops:
            return notes
        warning = (
            f"FairFace's padding 0.25 crops are {TIGHT_CROP_SIZE[0]} px square, like "
            f"{how_many(self.tight_crops, 'photo')} here. Those crops lack the hair, so it can be "
            f"neither tagged nor learnt. {USE_WIDE_CROPS}"
        )
        return [warning, *notes]

    def __str__(self) -> str:
        add, fill, overwrite = (
            ("Will add", "Will fill in", "Will overwrite")
            if self.is_plan
            else ("Added", "Filled in", "Overwrote")
        )
        summary = (
            f"{add} {how_many(self.added, 'photo')}; {self.already_there:,} already there, "
            f"{len(self.unreadable):,} unreadable, {len(self.passed_over):,} passed over, "
            f"{self.with_groups:,} with FairFace's groups."
        )
        if filled := self.regrouping.filled:
            summary += f" {fill} missing groups of {how_many(filled, 'stored photo')}."
        if overwritten := len(self.regrouping.overwritten):
            summary += f" {overwrite} groups of {how_many(overwritten, 'stored photo')}."
        return summary
