"""Each function gives what the command of its name does."""

import io
import multiprocessing
import os
import pickle
import signal
import threading
import time
import typing
from contextlib import redirect_stderr

import pandas
from support import COMMAND, ROOT, InFolder, careful, printed, run

import hanahat

ENDING = "stacks: r5 y5 g5 b4 p2; hands: b5 p4 x x x | p5 x x x x; deck: p3 x p4; tokens: 1"
GAME = {"id": 7, "seed": "p3v0s1", "actions": [{"type": 0, "target": 4}]}


def pairs():
    yield hanahat.solve("p3v0s1", line=True), ["solve", "p3v0s1", "--line"]
    yield hanahat.solve(ENDING, strikes=1), ["solve", ENDING, "--strikes", 1]
    yield hanahat.endings(ENDING, plan=40), ["endings", ENDING, "--plan"]
    yield hanahat.endings(ENDING, view="seat"), ["endings", ENDING, "--view", "seat"]
    yield hanahat.verify("mod20", players=3, games=50), "verify mod20 -p 3 -n 50".split()
    yield hanahat.bound(deals="1k", variant="black"), "bound --deals 1k --variant black".split()
    yield (
        hanahat.simulate("mod30", games=1e2, bound=True, rank_rules=True, threads=1),
        "simulate mod30 -n 100 --bound --rank-rules".split(),
    )
    yield (
        hanahat.losses("mod20", players=4, games=200, seed=1, causes=True, luck=4),
        "losses mod20 -p 4 -n 200 --seed 1 --causes --luck=4".split(),
    )
    yield hanahat.compare("mod20", "modbot", games=50), "compare mod20 modbot -n 50".split()
    yield (
        hanahat.analyze("mod20", players=3, games=50),
        "analyze mod20 -p 3 -n 50 --no-html".split(),
    )
    yield (
        hanahat.crossplay(["mod20", "modbot"], games=8),
        "crossplay mod20 modbot -n 8".split(),
    )
    code = ROOT / "examples" / "codes" / "lanes.toml"
    yield hanahat.simulate(code, games=50), ["simulate", code, "-n", 50]


def in_a_fork(seed):
    return hanahat.simulate("mod20", games=100, seed=seed)


class Tasks(InFolder):
    def test_each_result_is_the_commands(self):
        for result, arguments in pairs():
            with self.subTest(arguments):
                self.assertEqual([result.to_dict()], printed(*arguments))
                self.assertIn(repr(result), run(*arguments).stdout)
                for name in typing.get_type_hints(type(result)):
                    getattr(result, name)
                copy = pickle.loads(pickle.dumps(result))
                self.assertEqual((copy, copy.to_html()), (result, result.to_html()))
                if arguments[0] != "solve" and "--plan" not in arguments:
                    csv = pandas.read_csv(io.StringIO(run(*arguments, "--format", "csv").stdout))
                    frame = pandas.DataFrame(result.columns())
                    self.assertEqual((set(frame), len(frame)), (set(csv), len(csv)))

    def test_a_game_is_read_in_each_form(self):
        path = self.folder / "game.json"
        pandas.Series(GAME).to_json(path)
        [expected] = printed("review", path)
        self.assertEqual(hanahat.review(path).to_dict(), expected)
        for given in [GAME, path.read_text(), str(path), self.folder, [GAME]]:
            review = hanahat.review(given)
            self.assertEqual((review.id, review.findings), (7, expected["findings"]))
            self.assertEqual(review.findings[0].turn, 1)
        self.assertEqual(hanahat.review(GAME, path).games, 2)
        answers = hanahat.solve_all(["p3v0s1", GAME, ENDING], turn=1)
        self.assertEqual(answers.columns()["best"], [25, 25, hanahat.solve(ENDING).best])

    def test_rows_come_beside_the_summary(self):
        result = hanahat.losses("mod20", games=50, rows="losses", causes=True)
        rows = printed("losses", "mod20", "-n", 50, "--rows", "losses")
        self.assertEqual(
            result.columns("losses"), pandas.DataFrame(rows, dtype=object).to_dict("list")
        )
        self.assertEqual(result.columns("causes")["gain_low"][0], result.causes[0].gain_interval[0])
        with self.assertRaisesRegex(hanahat.Error, "pass rows='games'"):
            result.columns("games")

    def test_bad_input_raises_the_commands_message(self):
        for call, arguments in [
            (lambda: hanahat.solve("r1 r2 r3", players=2), ["solve", "r1 r2 r3", "-p", 2]),
            (lambda: hanahat.solve("missing.json"), ["solve", "missing.json"]),
            (lambda: hanahat.review("p9v0s1"), ["review", "p9v0s1"]),
            (lambda: hanahat.losses("mod21"), ["losses", "mod21"]),
            (lambda: hanahat.losses("mod20", players=9), ["losses", "mod20", "-p", 9]),
            (lambda: hanahat.verify("cheat"), ["verify", "cheat"]),
        ]:
            with self.subTest(arguments), self.assertRaises(hanahat.Error) as raised:
                call()
            self.assertEqual(f"error: {raised.exception}\n", run(*arguments).stderr)
        with self.assertRaisesRegex(TypeError, "unexpected keyword argument 'player'"):
            hanahat.losses("mod20", player=4)
        for keywords in [{"games": 0}, {"games": 1.5}, {"seed": -1}, {"shard": (0, 4)}]:
            with self.assertRaisesRegex(hanahat.Error, next(iter(keywords))):
                hanahat.losses("mod20", **keywords)

    def test_what_was_finished_comes_with_the_error(self):
        with self.assertRaises(hanahat.Error) as raised:
            hanahat.solve_all(["p3v0s1", "p9v0s1", "p2v0s1"])
        self.assertEqual(len(raised.exception.partial), 2)

    def test_a_page_replaces_only_a_page_and_keeps_text_as_text(self):
        review = hanahat.review({**GAME, "players": ["<script>", "b", "c"]})
        self.assertNotIn("<script", review._repr_html_())
        page, notes = self.folder / "page.html", self.folder / "notes.txt"
        notes.write_text("mine")
        review.save_html(page)
        review.save_html(page)
        self.assertEqual(page.read_text(), review.to_html())
        with self.assertRaisesRegex(hanahat.Error, "is not an HTML report"):
            review.save_html(notes)

    def test_ctrl_c_stops_a_long_call_while_other_threads_run(self):
        heard = []

        def press():
            while not heard:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=press, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt) as raised:
            hanahat.losses("mod20", games=1e9, progress=lambda *it: heard.append(it))
        partial = raised.exception.partial
        self.assertEqual((heard[0][0], heard[0][2], partial.complete), ("games", 10**9, False))
        self.assertGreaterEqual(partial.games, heard[0][1])

    def test_the_bar_shows_on_request_alone(self):
        def slow(observations, legal):
            time.sleep(0.004)
            return careful(observations, legal)

        for progress, is_shown in [(True, True), (None, False)]:
            with redirect_stderr(io.StringIO()) as shown:
                hanahat.simulate(slow, games=64, batch=8, progress=progress)
            self.assertEqual("games/s" in shown.getvalue(), is_shown)

    def test_a_forked_process_can_work(self):
        expected = in_a_fork(1)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(in_a_fork, [1]).get(60), expected)

    def test_a_bot_sits_beside_an_agent(self):
        served = hanahat.losses(
            [careful, f"bot:[aww] {COMMAND} serve aww"], games=8, empty_clues=True
        )
        direct = hanahat.losses([careful, "aww"], games=8, variant="standard", empty_clues=True)
        for field in ["convention", "histogram", "by_agent"]:
            self.assertEqual(getattr(served, field), getattr(direct, field))
