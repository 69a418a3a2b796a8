#!/usr/bin/env python3
"""Runs an agent written for DeepMind's hanabi-learning-environment, unchanged, as a bot.

    hanahat losses --players 2 --bot 'python3 examples/bots/hle_adapter.py my_agent.py:MyAgent'

The game is replayed in the environment itself, with stand-ins for the seat's own cards, so the
agent gets genuine observations, `vectorized` and `pyhanabi` included. Suits match by number:
r y g b p here are R Y G W B there.
"""

import argparse
import importlib
import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from hanabi_learning_environment import pyhanabi, rl_env

Json = dict[str, Any]
SUITS = "rygbp"
PLAIN_VARIANTS = ("standard", "4 Suits", "3 Suits")


class Agent(Protocol):
    def reset(self, config: Json) -> None: ...
    def act(self, observation: Json) -> Json | int | None: ...


def load(name: str) -> Callable[[Json], Agent]:
    """The class that `package.module:Class` or `path/file.py:Class` names."""
    module, _, attribute = name.rpartition(":")
    is_file = module.endswith(".py")
    sys.path.insert(0, str(Path(module).parent if is_file else Path.cwd()))
    found: Callable[[Json], Agent] = getattr(
        importlib.import_module(Path(module).stem if is_file else module), attribute
    )
    return found


def deal_move(card: str) -> pyhanabi.HanabiMove:
    """The chance move that deals a given card.

    The environment applies such moves but has no constructor for them, so this fills one in: its
    type is a C int, and its last two bytes of four are the colour and the rank.
    """
    move = pyhanabi.HanabiMove.get_play_move(0)
    color, rank = SUITS.index(card[0]), int(card[1]) - 1
    pyhanabi.ffi.cast("int*", move.c_move.move)[0] = pyhanabi.HanabiMoveType.DEAL
    pyhanabi.ffi.cast("int8_t*", move.c_move.move)[4:8] = [-1, -1, color, rank]
    if (move.type(), move.color(), move.rank()) != (pyhanabi.HanabiMoveType.DEAL, color, rank):
        sys.exit("this adapter needs hanabi-learning-environment 0.0.4")
    return move


def environment(rules: Json, extra: Json) -> tuple[rl_env.HanabiEnv, Json]:
    """The environment for these rules and further settings, and its configuration."""
    for option in ("empty_clues", "discard_at_max", "deck_plays", "first_seat"):
        if rules[option]:
            sys.exit(f"hanabi-learning-environment has no {option}")
    is_plain = rules["variant"] in PLAIN_VARIANTS or rules["variant"].endswith(" x 3,2,2,2,1")
    if not is_plain or rules["suits"] > len(SUITS) or rules["players"] > 5:
        sys.exit("hanabi-learning-environment plays up to 5 plain suits with 2 to 5 players")
    config = {
        "colors": rules["suits"],
        "ranks": 5,
        "players": rules["players"],
        "hand_size": rules["hand_size"],
        "max_information_tokens": 8,
        "max_life_tokens": rules["strikes"],
        "random_start_player": False,
    }
    for key, value in config.items():
        if extra.get(key, value) != value:
            sys.exit(f"--config sets {key} to {extra[key]}, but the rules in force make it {value}")
    config["observation_type"] = pyhanabi.AgentObservationType.CARD_KNOWLEDGE.value
    config |= extra
    if config["observation_type"] == pyhanabi.AgentObservationType.SEER.value:
        sys.exit("--config asks for the seat's own cards, which a bot is never sent")
    # The environment takes every setting as text, and ignores those that are only the agent's.
    return rl_env.HanabiEnv(config), config


def stand_ins(candidates: list[set[str]], unseen: Counter[str]) -> list[str] | None:
    """One card from each set, using no more copies than are unseen."""
    if not candidates:
        return []
    for card in sorted(candidates[0] & unseen.keys()):
        rest = stand_ins(candidates[1:], unseen - Counter([card]))
        if rest is not None:
            return [card, *rest]
    return None


class Game:
    """One game as this seat has seen it."""

    def __init__(self, seat: int, rules: Json, hands: list[list[str] | None]) -> None:
        self.seat = seat
        self.rules = rules
        size, self.faces = rules["hand_size"], set(rules["copies"])
        # The cards drawn so far. One that is still hidden is the set of what it may be.
        self.cards: list[str | set[str]] = []
        for hand in hands:
            self.cards += hand or [self.faces] * size
        self.own = list(range(seat * size, (seat + 1) * size))
        self.moves: list[pyhanabi.HanabiMove] = []

    def observe(self, event: Json) -> None:
        self.moves.append(self.their_move(event))
        if event.get("to") == self.seat:
            kind = "color" if "color" in event else "rank"
            clue = next(clue for clue in self.rules["clues"] if clue.get(kind) == event[kind])
            for slot, order in enumerate(self.own):
                known, faces = set(self.cards[order]), set(clue["touches"])
                self.cards[order] = known & faces if slot in event["touched"] else known - faces
        elif "slot" in event:
            if event["seat"] == self.seat:
                self.cards[self.own.pop(event["slot"])] = event["card"]
                self.own += [len(self.cards)] * event["drew"]
            self.cards += [event.get("drawn", self.faces)] * event["drew"]

    def deck(self) -> list[str]:
        """The cards drawn so far, with stand-ins that fit every clue for those in this hand."""
        seen = Counter(card for card in self.cards if isinstance(card, str))
        hidden = [card for card in self.cards if not isinstance(card, str)]
        chosen = iter(stand_ins(hidden, Counter[str](self.rules["copies"]) - seen) or [])
        return [card if isinstance(card, str) else next(chosen) for card in self.cards]

    def their_move(self, event: Json) -> pyhanabi.HanabiMove:
        if event["type"] == "play":
            return pyhanabi.HanabiMove.get_play_move(event["slot"])
        if event["type"] == "discard":
            return pyhanabi.HanabiMove.get_discard_move(event["slot"])
        offset = (event["to"] - event["seat"]) % self.rules["players"]
        if "color" in event:
            return pyhanabi.HanabiMove.get_reveal_color_move(offset, event["color"])
        return pyhanabi.HanabiMove.get_reveal_rank_move(offset, event["rank"] - 1)

    def our_move(self, action: Json) -> Json:
        kind = action["action_type"]
        if kind in ("PLAY", "DISCARD"):
            return {"type": kind.lower(), "slot": int(action["card_index"])}
        to = (self.seat + int(action["target_offset"])) % self.rules["players"]
        if kind == "REVEAL_COLOR":
            return {"type": "clue", "to": to, "color": pyhanabi.color_char_to_idx(action["color"])}
        return {"type": "clue", "to": to, "rank": int(action["rank"]) + 1}


class Host:
    """Shows an agent every step of a game, as the environment's own loop does."""

    def __init__(self, make: Callable[[Json], Agent], extra: Json, hello: Json) -> None:
        self.env, self.config = environment(hello["rules"], extra)
        self.make = make
        self.agent = make(self.config)
        self.deals = {card: deal_move(card) for card in hello["rules"]["copies"]}
        self.shown = 0

    def start(self) -> None:
        if self.shown:
            try:
                self.agent.reset(self.config)
            except (AttributeError, NotImplementedError):
                self.agent = self.make(self.config)
        self.shown = 0

    def show(self, game: Game, steps: int) -> Json | int | None:
        """Shows those of the first `steps` positions that are new, and returns the last answer."""
        state = self.env.state = self.env.game.new_initial_state()
        deck, action = iter(game.deck()), None
        for step in range(steps):
            if step:
                state.apply_move(game.moves[step - 1])
            while state.cur_player() == pyhanabi.CHANCE_PLAYER_ID:
                state.apply_move(self.deals[next(deck)])
            if step >= self.shown:
                seen = state.observation(game.seat)
                action = self.agent.act(self.env._extract_dict_from_backend(game.seat, seen))
        self.shown = steps
        return action

    def act(self, game: Game) -> Json:
        action = self.show(game, len(game.moves) + 1)
        if action is None:
            sys.exit("the agent returned None on its own turn")
        if isinstance(action, dict):
            return game.our_move(action)
        return game.our_move(self.env.game.get_move(int(action)).to_dict())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", help="package.module:Class or path/file.py:Class")
    parser.add_argument("--config", type=json.loads, default={}, help="more settings, as JSON")
    arguments = parser.parse_args()
    # Whatever the agent or its libraries print goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    hello = json.loads(sys.stdin.readline())
    if hello["protocol"] != 1:
        sys.exit(f"this adapter speaks protocol 1, not {hello['protocol']}")
    host = Host(load(arguments.agent), arguments.config, hello)
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            game = Game(hello["seat"], hello["rules"], message["hands"])
            host.start()
        for event in message.get("events", []):
            game.observe(event)
        if message["type"] == "turn":
            print(json.dumps(host.act(game)), file=replies, flush=True)
        elif message["type"] == "end":
            host.show(game, len(game.moves))


if __name__ == "__main__":
    main()
