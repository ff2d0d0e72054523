"""Plays actions on a virtual board and prints all that came out. Runs on MicroPython and on CPython."""

import json
import sys
from binascii import crc32

from dicebox_sim.board import VirtualBoard
from dicebox_sim.scenario.actions import perform


def outcome(actions):
    board, seen = VirtualBoard(), []
    board.listeners.append(seen.append)
    for action in actions:
        perform(board, action)
        if action[0] == "wait":
            seen.append([crc32(str(board.leds()).encode()), board.lamps(), board.tone()])
    seen.append(board.box.snapshot())
    return json.dumps(seen)


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        print(outcome(json.load(file)))
