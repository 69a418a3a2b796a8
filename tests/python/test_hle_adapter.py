"""The adapter shows an agent exactly what hanabi-learning-environment itself would."""

import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "examples" / "bots"))

import hle_adapter as adapter  # noqa: E402


def name(card):
    return f"{adapter.SUITS[card.color()]}{card.rank() + 1}"


def standard_rules(players):
    copies = {f"{s}{r + 1}": n for s in adapter.SUITS for r, n in enumerate([3, 2, 2, 2, 1])}
    colors = [
        {"color": i, "touches": [card for card in copies if card[0] == suit]}
        for i, suit in enumerate(adapter.SUITS)
    ]
    ranks = [{"rank": r, "touches": [f"{s}{r}" for s in adapter.SUITS]} for r in range(1, 6)]
    off = dict.fromkeys(["empty_clues", "discard_at_max", "deck_plays", "first_seat"], 0)
    sizes = {"players": players, "hand_size": 5 if players < 4 else 4, "suits": 5, "strikes": 3}
    return {"variant": "standard", "copies": copies, "clues": colors + ranks, **off, **sizes}


def comparable(observation):
    return {**observation, "pyhanabi": str(observation["pyhanabi"])}


class Recorder:
    def __init__(self, config):
        self.seen = []

    def act(self, observation):
        self.seen.append(comparable(observation))


class AdapterTest(unittest.TestCase):
    def check_game(self, players, seed):
        rules, rng, seat = standard_rules(players), random.Random(seed), seed % players
        host = adapter.Host(Recorder, {}, {"rules": rules})
        env = adapter.rl_env.HanabiEnv({**host.config, "seed": seed})
        views, done, expected = env.reset()["player_observations"], False, []
        hands = [[name(card) for card in hand] for hand in env.state.player_hands()]
        game = adapter.Game(seat, rules, [None if i == seat else h for i, h in enumerate(hands)])
        while not done:
            expected.append(comparable(views[seat]))
            mover, drew = env.state.cur_player(), env.state.deck_size() > 0
            if mover == seat:
                host.show(game, len(game.moves) + 1)
            legal = views[mover]["legal_moves"]
            cautious = [move for move in legal if move["action_type"] != "PLAY"]
            action = rng.choice(legal if rng.random() < 0.1 else cautious)
            event = {"seat": mover, **adapter.Game(mover, rules, hands).our_move(action)}
            before = env.state.player_hands()
            observation, _, done, _ = env.step(action)
            views = observation["player_observations"]
            if "slot" in event:
                event |= {"card": name(before[mover][event["slot"]]), "drew": drew}
                if drew and mover != seat:
                    event["drawn"] = name(env.state.player_hands()[mover][-1])
            else:
                event["touched"] = env.state.move_history()[-1].card_info_revealed()
            game.observe(event)
        host.show(game, len(game.moves))
        self.assertGreater(len(expected), 2)
        self.assertEqual(host.agent.seen, expected)

    def test_observations_are_those_of_the_environment(self):
        for players in range(2, 6):
            for seed in range(3):
                with self.subTest(players=players, seed=seed):
                    self.check_game(players, seed)

    def test_settings_reach_the_environment(self):
        def bits(extra):
            host = adapter.Host(Recorder, extra, {"rules": standard_rules(2)})
            hands = [None, ["r1", "r1", "r1", "r2", "r2"]]
            host.show(adapter.Game(0, standard_rules(2), hands), 1)
            return len(host.agent.seen[0]["vectorized"])

        self.assertEqual([bits({}), bits({"observation_type": 0, "own": [1]})], [658, 308])
        for extra in ({"hand_size": 4}, {"observation_type": 2}):
            with self.assertRaises(SystemExit):
                bits(extra)

    def test_the_manual_names_the_colours_as_the_environment_does(self):
        theirs = dict(zip(adapter.SUITS, adapter.pyhanabi.COLOR_CHAR, strict=True))
        self.assertEqual((theirs["b"], theirs["p"]), ("W", "B"))
        manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()
        self.assertIn("Blue is its white, and purple its blue", " ".join(manual.split()))


if __name__ == "__main__":
    unittest.main()
