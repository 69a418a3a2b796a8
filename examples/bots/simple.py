#!/usr/bin/env python3
"""A small bot to start from. It takes clues literally and never risks a strike.

    hanahat losses --bot 'python3 examples/bots/simple.py' --players 3 --games 1000

docs/bots.md describes the messages. It needs Python 3.11 and nothing else.
"""

import json
import sys
from collections import Counter
from typing import NotRequired, TypedDict

SUITS = "rygbpm"
# It keeps no count of these, so `losses --causes` may change them between its moves.
TAKES = ["tokens", "strikes", "stacks"]


class Move(TypedDict, total=False):
    type: str
    slot: int
    to: int
    color: int
    rank: int
    rule: str


class Event(Move, total=False):
    seat: int
    card: str
    touched: list[int]
    drew: bool


class Clue(TypedDict):
    color: NotRequired[int]
    rank: NotRequired[int]
    touches: list[str]


class Rules(TypedDict):
    players: int
    hand_size: int
    copies: dict[str, int]
    clues: list[Clue]


class Turn(TypedDict):
    events: list[Event]
    hands: list[list[str] | None]
    stacks: list[int]
    discards: list[str]
    legal: list[Move]


class Bot:
    """One seat's memory of one game."""

    def __init__(self, seat: int, rules: Rules) -> None:
        self.seat = seat
        self.copies = Counter(rules["copies"])
        self.faces = frozenset(self.copies)
        self.touches = {
            (clue.get("color"), clue.get("rank")): frozenset(clue["touches"])
            for clue in rules["clues"]
        }
        # What the clues allow each card to be, by seat and slot.
        self.known = [[self.faces] * rules["hand_size"] for _ in range(rules["players"])]

    def touched_by(self, clue: Move) -> frozenset[str]:
        return self.touches[clue.get("color"), clue.get("rank")]

    def observe(self, event: Event) -> None:
        if event["type"] == "clue":
            hand, faces = self.known[event["to"]], self.touched_by(event)
            for slot, known in enumerate(hand):
                hand[slot] = known & faces if slot in event["touched"] else known - faces
        elif "slot" in event:
            hand = self.known[event["seat"]]
            del hand[event["slot"]]
            if event["drew"]:
                hand.append(self.faces)

    def act(self, turn: Turn) -> Move:
        for event in turn["events"]:
            self.observe(event)
        stacks = list(zip(SUITS, turn["stacks"], strict=False))
        playable = {f"{suit}{height + 1}" for suit, height in stacks}
        played = {f"{suit}{rank + 1}" for suit, height in stacks for rank in range(height)}
        seen = [card for hand in turn["hands"] for card in hand or []]
        counts = Counter([*played, *turn["discards"], *seen])
        gone = {card for card, count in counts.items() if count == self.copies[card]}
        mine = [known - gone for known in self.known[self.seat]]

        for slot, known in enumerate(mine):
            if known <= playable:
                return {"type": "play", "slot": slot, "rule": "sure-play"}
        clues = [move for move in turn["legal"] if move["type"] == "clue"]
        worths = [self.worth(clue, turn, playable) for clue in clues]
        if any(worths):
            return {**clues[worths.index(max(worths))], "rule": "clue-playable"}
        if any(move["type"] == "discard" for move in turn["legal"]):
            for slot, known in enumerate(mine):
                if known <= played:
                    return {"type": "discard", "slot": slot, "rule": "discard-trash"}
            slot = max(range(len(mine)), key=lambda slot: len(mine[slot]))
            return {"type": "discard", "slot": slot, "rule": "discard-unknown"}
        return {**turn["legal"][-1], "rule": "stall"}

    def worth(self, clue: Move, turn: Turn, playable: set[str]) -> int:
        """How much a clue tells about playable cards. Making one a sure play counts most."""
        faces, worth = self.touched_by(clue), 0
        cards = turn["hands"][clue["to"]] or []
        for card, known in zip(cards, self.known[clue["to"]], strict=True):
            if card in playable and card in faces and not known <= playable and not known <= faces:
                worth += 5 if known & faces <= playable else 1
        return worth


def main() -> None:
    hello = json.loads(sys.stdin.readline())
    if hello["protocol"] != 1:
        sys.exit(f"this bot speaks protocol 1, not {hello['protocol']}")
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            bot = Bot(hello["seat"], hello["rules"])
        elif message["type"] == "turn":
            print(json.dumps({**bot.act(message), "takes": TAKES}), flush=True)


if __name__ == "__main__":
    main()
