"""Research logs, with safetensors files that Python's own library wrote."""

import json
import unittest

import numpy as np
from safetensors.numpy import save_file
from support import ROOT, InFolder, printed, run

import hanahat

SHARED = ROOT.parent / "shared" / "logs"


def tensors(decks, actions, scores, players=2):
    idle = {2: 20, 3: 30}[players]
    table = np.full((len(decks), max(map(len, actions)) + 3, players), idle)
    for game, made in enumerate(actions):
        turns = np.arange(len(made))
        table[game, turns, turns % players] = made
    fields = {
        "decks": decks,
        "actions": table,
        "game_ids": 1000 + np.arange(len(decks)),
        "scores": scores,
        "num_actions": [len(made) for made in actions],
        "num_players": players,
    }
    return {name: np.array(values, np.int32) for name, values in fields.items()}


def faces(cards, letters):
    return [[letters.index(card[0]), int(card[1]) - 1] for card in cards]


class Logs(InFolder):
    def saved(self, fields):
        save_file(fields, self.folder / "games.safetensors")
        return self.folder / "games.safetensors"

    def own(self):
        log = self.folder / "own.jsonl"
        hanahat.simulate("hgroup", players=3, games=5, log=log)
        games = [json.loads(line) for line in log.read_text().splitlines()]
        decks = [faces(game["cards"].split(), "rygbp") for game in games]
        return tensors(decks, [it["actions"] for it in games], [it["score"] for it in games], 3)

    @unittest.skipUnless(SHARED.is_dir(), "needs ../shared")
    def test_the_shared_games_give_their_scores(self):
        paths = [SHARED / "decks.json", SHARED / "actions.json"]
        scores = [int(line.split(",")[1]) for line in (SHARED / "scores.txt").read_text().split()]
        decks, actions = (json.loads(path.read_text()) for path in paths)
        file = self.saved(tensors([faces(it["deck"], "RYGWB") for it in decks], actions, scores))
        self.assertEqual(len(scores), 200)
        for first_id, form, files in [(0, "hle", paths), (1000, "ah2ac2", [file])]:
            reviews = hanahat.review(*files, format=form, ledger=True)
            self.assertEqual([it.recorded for it in reviews], scores)
            self.assertEqual([it.id for it in reviews], list(range(first_id, first_id + 200)))
            self.assertEqual(
                reviews.to_dicts(), printed("review", "--from", form, *files, "--ledger")
            )

    def test_any_whole_numbers_serve_and_only_two_tensors_are_needed(self):
        fields = self.own()
        for kind in [np.int8, np.uint16, np.int64]:
            file = self.saved({name: fields[name].astype(kind) for name in ["decks", "actions"]})
            reviews = hanahat.review(file, format="ah2ac2", ledger=True)
            self.assertEqual([it.recorded for it in reviews], list(fields["scores"]))
        file = self.saved({**fields, "scores": fields["scores"] - 1})
        self.assertIn(
            "the log gives the score", hanahat.review(file, format="ah2ac2")[0].remarks[0]
        )

    def test_a_misshapen_file_gets_a_clear_error(self):
        fields = self.own()
        decks, actions = fields["decks"], fields["actions"]
        for change, message in [
            (
                {"decks": decks[:, :49]},
                "`decks` has the shape [5, 49, 2], and should have [games, 50, 2]",
            ),
            ({"decks": decks.astype(np.float32)}, "`decks` holds F32"),
            ({"decks": decks + 1}, "game 1000: card"),
            ({"decks": decks * 0}, "game 1000: "),
            ({"decks": decks[:0]}, "there is no game"),
            ({"actions": actions[:4]}, "`actions` has the shape [4, "),
            ({"actions": actions[:, :, 0]}, "`actions` has the shape"),
            ({"actions": np.roll(actions, 1, 2)}, "game 1000: turn 1: the actions are [30, "),
            ({"actions": actions[:, :9]}, "`num_actions` is"),
            ({"actions": None}, "no tensor `actions`"),
            ({"scores": fields["scores"][:2]}, "`scores` has the shape [2], and should have [5]"),
            ({"num_players": np.array(2, np.int32)}, "`num_players` should be 3"),
        ]:
            changed = {key: it.copy() for key, it in {**fields, **change}.items() if it is not None}
            self.assert_refused(self.saved(changed), message)

    def test_so_does_one_that_is_cut_off(self):
        file = self.saved(self.own())
        whole = file.read_bytes()
        for length in [0, 5, 40, len(whole) // 2, len(whole) - 1]:
            file.write_bytes(whole[:length])
            self.assert_refused(file, "cut off")
        file.write_text('{"decks": "not this format at all"}')
        self.assert_refused(file, "no safetensors file")

    def assert_refused(self, file, message):
        ran = run("review", "--from", "ah2ac2", file, "--ledger")
        self.assertEqual(ran.returncode, 2)
        self.assertIn(f"error: {file}: ", ran.stderr)
        self.assertIn(message, ran.stderr)
        with self.assertRaises(hanahat.Error) as raised:
            hanahat.review(file, format="ah2ac2", ledger=True)
        self.assertIn(message, str(raised.exception))
