"""Games that the caller steps, and agents that are functions."""

import dataclasses
import subprocess
import sys
import threading

import numpy as np
from support import COMMAND, ROOT, InFolder, careful, erratic, play, printed, run

import hanahat


class Games(InFolder):
    def test_stepping_and_the_function_play_the_same_games(self):
        for agent, seats, rules in [
            (careful, [None], {"players": 2}),
            (erratic, [None, "milliner", None], {"strikes": 9}),
            (erratic, ["mod20", None, "modbot", "mod20"], {"strikeout_zeroes": False}),
            (erratic, [None], {"players": 6, "variant": "black", "hand_size": 6, "budget": 99}),
            (erratic, [None], {"suits": 2, "copies": [3, 2, 1], "hand_size": 2}),
        ]:
            work = {"budget": rules.pop("budget", None), "rows": "games"}
            games = play(hanahat.Games(40, seats=seats, seed=3, **rules), agent)
            counted, measured = games.losses(**work), games.losses(agent, **work)
            self.assertEqual(counted.columns("games"), measured.columns("games"))
            self.assertEqual(counted.columns("games")["score"], list(games.scores))
            self.assertEqual(counted.reasons, measured.reasons)
            times = [
                {(it.mishap, it.detail, it.rule): it.per_game for it in result.causes}
                for result in (counted, measured)
            ]
            self.assertEqual(*times)
            self.assertEqual({it.gain for it in counted.causes}, {None})
            self.assertNotIn(None, [it.gain for it in measured.causes])

    def test_no_result_depends_on_the_batch_or_the_threads(self):
        sizes, threads = set(), set()

        def agent(observations, legal):
            sizes.add(len(legal))
            threads.add(threading.get_ident())
            return careful(observations, legal)

        whole = hanahat.losses(agent, games=50)
        self.assertEqual(threads, {threading.get_ident()})
        self.assertIn(50, sizes)
        for batch, count in [(1, 1), (7, 3)]:
            sizes.clear()
            self.assertEqual(hanahat.losses(agent, games=50, batch=batch, threads=count), whole)
            self.assertEqual(max(sizes), batch)

    def test_conventions_in_step_measure_the_causes_that_they_do_alone(self):
        rules = {
            "players": 3,
            "variant": "standard",
            "empty_clues": True,
            "strikeout_zeroes": False,
        }
        alone = hanahat.losses("milliner", games=150, causes=True, **rules)
        seated = hanahat.losses(["milliner"] * 3, games=150, causes=True, **rules)
        # A mixed table takes a clue's news literally.
        shared = [[it for it in one.causes if it.mishap != "idle-clue"] for one in (alone, seated)]
        self.assertTrue(any(it.gain for it in shared[0]))
        self.assertEqual(*shared)

    def test_every_turn_shows_the_moves_of_conventions(self):
        games = hanahat.Games(5, seats=["mod20"], players=3, every_turn=True)
        made = []
        while not games.done.all():
            legal, is_on = games.legal(), ~games.done
            games.step(np.zeros(5, int))
            self.assertTrue(legal[is_on, games.last_actions[is_on]].all())
            made.append(games.last_actions[0])
        log = self.folder / "log.jsonl"
        run("simulate", "mod20", "-p", 3, "-n", 1, "--strikeout-zeroes", "true", "--log", log)
        self.assertIn(
            str(np.array(made[: games.turns[0]]).tolist()).replace(" ", ""), log.read_text()
        )

    def test_an_observation_hides_the_seats_own_cards_and_the_deck(self):
        deck = hanahat.Games(1).decks[0].split()
        swapped = deck[45:] + deck[5:45] + deck[:5]
        seen = hanahat.Games(2, decks=[" ".join(deck), " ".join(swapped)]).observations(
            every_seat=True
        )
        self.assertTrue((seen[0, 0] == seen[1, 0]).all())
        self.assertTrue((seen[0, 1] != seen[1, 1]).any())

    def test_values_are_the_solvers_after_each_move(self):
        games = hanahat.Games(12, seed=5)
        for turn in range(70):
            if turn % 23 == 0:
                self.check_values(games)
            agent = erratic if turn % 9 == 8 else careful
            games.step(agent(games.observations(), games.legal()))
            self.history.append(games.last_actions)

    def setUp(self):
        super().setUp()
        self.history = []

    def check_values(self, games):
        (best, upper), legal = games.values(), games.legal()
        self.assertTrue((best == upper).all() and ((best >= 0) == legal).all())
        for row, action in np.argwhere(legal):
            actions = [int(it[row]) for it in self.history] + [int(action)]
            line = {"hanahat_log": 1, "players": 2, "cards": games.decks[row]}
            after = hanahat.solve({**line, "actions": actions}, turn=len(actions) + 1)
            self.assertEqual(best[row, action], after.to_dict().get("final_score", after.best))

    def test_reset_deals_on_and_the_report_has_the_games_that_are_over(self):
        games, total = hanahat.Games(8, seed=2), np.zeros(8, int)
        while games.done.sum() < 3:
            total += games.step(erratic(games.observations(), games.legal()))
        self.assertEqual(list(total), list(games.scores))
        over, report = games.done, games.save(self.folder / "log.jsonl")
        self.assertEqual((report.games, report.complete), (over.sum(), False))
        reviews = hanahat.review(self.folder / "log.jsonl", ledger=True)
        self.assertEqual([it.id for it in reviews], list(games.deals[over]))
        games.reset(over)
        self.assertEqual(list(games.deals[over]), list(range(8, 8 + over.sum())))
        deals = printed("bound", "-p", 2, "--seed", 2, "--deals", 16, "--rows")
        self.assertEqual(games.decks, [deals[it]["cards"] for it in games.deals])

    def test_an_illegal_action_moves_no_game(self):
        games = hanahat.Games(3)
        for actions, message in [
            ([5, 5, 0], "game 2, turn 1: .* action 0: cannot discard at 8"),
            ([5, 20, 5], "game 1.* from 0 to 19"),
            ([5, 5], "each of the 3 games"),
            ([5.0, 5.0, 5.0], "whole number"),
        ]:
            with self.assertRaisesRegex(hanahat.Error, message):
                games.step(actions)
            self.assertEqual(list(games.turns), [0, 0, 0])
        for keywords, message in [
            ({"seats": [None, "cheat"]}, "cannot sit beside"),
            ({"seats": [None, f"bot:{COMMAND} serve aww"]}, "no outside bot"),
            ({"decks": games.decks[:1]}, "2 decks are needed"),
            ({"decks": ["r1", "r2"]}, "deck 0"),
        ]:
            with self.assertRaisesRegex(hanahat.Error, message):
                hanahat.Games(2, **keywords)

    def test_an_agents_faults_are_raised_or_counted(self):
        def broken(observations, legal):
            raise ZeroDivisionError

        def stubborn(observations, legal):
            return np.zeros(len(legal), int)

        with self.assertRaises(ZeroDivisionError):
            hanahat.losses(broken, games=5000)
        with self.assertRaisesRegex(hanahat.Error, "stubborn, game on deal 0: turn 1"):
            hanahat.losses(stubborn, games=10)
        with self.assertRaisesRegex(hanahat.Error, "gave 1 actions for 10 games"):
            hanahat.losses(lambda *_: [5], games=10)
        matrix = hanahat.crossplay({"a": careful, "b": stubborn}, games=10, retries=2, forfeit=True)
        self.assertEqual(
            matrix.cells[3].agent_fouls,
            {"illegal": 30, "timeouts": 0, "crashes": 0, "forfeits": 10},
        )
        self.assertEqual(matrix.matrix()[0][0], hanahat.simulate(careful, games=10).mean)

    def test_agents_that_compare_equal_are_still_two(self):
        @dataclasses.dataclass
        class Wrapped:
            policy: object = dataclasses.field(compare=False)

            def __call__(self, observations, legal):
                return self.policy(observations, legal)

        side, rules = [Wrapped(careful), Wrapped(erratic)], {"games": 20, "strikeout_zeroes": False}
        wrapped, plain = hanahat.losses(side, **rules), hanahat.losses([careful, erratic], **rules)
        self.assertEqual(wrapped.histogram, plain.histogram)
        self.assertEqual([it.agent for it in wrapped.by_agent], ["Wrapped", "Wrapped 2"])
        self.assertEqual(
            hanahat.simulate(hanahat.named("v2", careful), games=1).convention, "bot:v2"
        )

    def test_the_log_keeps_the_games_of_a_batch_that_fails(self):
        calls, log = [], self.folder / "log.jsonl"

        def tiring(observations, legal):
            calls.append(len(legal))
            if len(legal) < 10:
                raise RuntimeError
            return careful(observations, legal)

        with self.assertRaises(RuntimeError):
            hanahat.simulate(tiring, games=50, log=log)
        self.assertEqual(
            len(hanahat.review(log, ledger=True).columns("games")["id"]), 50 - calls[-1]
        )

    def test_decks_are_taken_as_the_environment_has_them(self):
        lines = hanahat.Games(3).decks
        cards = [line.translate(str.maketrans("rygbp", "RYGWB")).split() for line in lines]
        array = np.array([[["RYGWB".index(c), int(r) - 1] for c, r in deck] for deck in cards])
        for decks in (cards, array):
            self.assertEqual(hanahat.Games(3, decks=decks).decks, lines)
            played = hanahat.simulate(careful, decks=decks, rows="games")
            self.assertEqual(played.columns("games")["cards"], lines)
        self.assertEqual(hanahat.Games(1, seats=[None, "mod20", "mod20"]).observation_size, 956)

    def test_the_example_goes_from_play_to_its_report(self):
        example, page = ROOT / "examples" / "python" / "agent.py", self.folder / "page.html"
        said = subprocess.check_output([sys.executable, example, "200", page], text=True)
        report = hanahat.losses(careful, games=200, seed=1)
        self.assertGreater(report.mean, 10)
        self.assertIn(f"mean score: {report.mean:.3f}", said)
        self.assertIn(f"lifting {report.causes[0].mishap}: {report.causes[0].gain:+.3f}", said)
        self.assertEqual(page.read_text(), report.to_html())
