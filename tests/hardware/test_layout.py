"""A board soldered by the tables is the circuit of the schematic."""

from collections import Counter, defaultdict

from hardware import circuit
from hardware.drawings.board import HALF, is_short
from hardware.layout import COLUMNS, Hole, layout

CHAIN = {("DS1", "DOUT"), ("DS2", "DIN")}  # this wire never touches the board


def traced(board):
    """The sets of pins that copper and wire join."""
    joined = {}

    def root(strip):
        return root(joined[strip]) if strip in joined else strip

    pico_grounds = [board.legs["A1"][pin] for pin, net in circuit.parts()["A1"].nets.items() if net == "GND"]
    for start, end, *_ in [*board.links, *((pico_grounds[0], hole) for hole in pico_grounds)]:
        if root(start.strip) != root(end.strip):
            joined[root(start.strip)] = root(end.strip)
    groups = defaultdict(set)
    for ref, legs in board.legs.items():
        for pin, hole in legs.items():
            groups[root(hole.strip)].add((ref, pin))
    for lead in board.leads:
        groups[root(lead.hole.strip)].add((lead.ref, lead.pin))
    return {frozenset(group) for group in [*groups.values(), CHAIN] if len(group) > 1}


def designed():
    nets = defaultdict(set)
    for part in circuit.parts().values():
        for pin, net in part.nets.items():
            nets[net].add((part.ref, pin))
    return set(map(frozenset, nets.values()))


def holes(board):
    legs = [hole for part in board.legs.values() for hole in part.values()]
    return legs + [hole for link in board.links for hole in link[:2]] + [lead.hole for lead in board.leads]


def test_the_board_makes_exactly_the_circuits_nets():
    assert traced(layout()) == designed()


def test_any_wire_left_out_would_be_noticed():
    for index in range(len(layout().links)):
        board = layout()
        del board.links[index]
        assert traced(board) != designed()


def test_each_hole_exists_and_is_used_once():
    used = Counter(holes(layout()))
    assert [hole for hole, count in used.items() if count > 1 or not 1 <= hole.column <= COLUMNS] == []


def test_nothing_lies_under_the_pico_or_a_screw():
    covered = {Hole(row, column) for row in "DEFG" for column in range(1, 21)}
    covered |= {Hole(row, column) for row in "EF" for column in (30, 31, 59, 60)}
    assert not covered & set(holes(layout()))


def test_the_picture_cuts_no_part_in_two():
    board = layout()
    drawn = [legs.values() for legs in board.legs.values()] + [
        link[:2] for link in filter(is_short, board.links)
    ]
    assert all(len({hole.column > HALF for hole in ends}) == 1 for ends in drawn)
