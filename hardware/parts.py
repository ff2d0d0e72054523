"""Reads the parts list."""

import csv
from decimal import Decimal
from typing import NamedTuple

from hardware import HARDWARE


class Line(NamedTuple):
    stage: int  # of the build guide: when to buy it
    quantity: int
    part: str
    references: list[str]  # an x stands for any digit
    maker: str
    part_number: str
    substitute: str
    price: Decimal  # of one, in US dollars; an estimate

    @property
    def cost(self) -> Decimal:
        return self.quantity * self.price


def read() -> list[Line]:
    with (HARDWARE / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        return [
            Line(
                int(row["stage"]),
                int(row["quantity"]),
                row["part"],
                row["references"].split(),
                row["maker"],
                row["part_number"],
                row["substitute"],
                Decimal(row["estimated_usd_each"]),
            )
            for row in csv.DictReader(file)
        ]


def total(stage: int | None = None) -> int:
    """The estimated cost of a stage, or of everything, in whole dollars."""
    return round(sum(line.cost for line in read() if stage in (None, line.stage)))
