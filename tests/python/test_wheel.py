"""The wheel that tests/python/check built, where there is no Rust and no checkout."""

import json
import os
import shutil
import signal
import subprocess
import venv

from support import ROOT, InFolder

JOB = "analyze mod20 --players 4 --games 2000 --format json".split()
SCRIPT = """
import hanahat, json
print(json.dumps(hanahat.analyze("mod20", players=4, games=2000).to_dict()))
"""


class Wheel(InFolder):
    def test_it_runs_the_main_job_from_python_and_from_the_shell(self):
        [wheel] = (ROOT / "target" / "wheel").glob("hanahat-*-cp310-abi3-*.whl")
        venv.create(self.folder / "env", with_pip=True)
        tools = self.folder / "env" / "bin"
        bare = {**os.environ, "PATH": str(tools)}
        self.assertIsNone(shutil.which("cargo", path=bare["PATH"]))

        def output(*words):
            return subprocess.check_output(words, cwd=self.folder, env=bare, text=True)

        output("pip", "install", "--quiet", "--disable-pip-version-check", wheel)
        expected = json.loads(output(ROOT / "target" / "debug" / "hanahat", *JOB, "--no-html"))
        self.assertEqual(json.loads(output("python", "-c", SCRIPT)), expected)
        self.assertEqual(json.loads(output("hanahat", *JOB)), expected)
        self.assertIn("Made by hanahat", (self.folder / "hanahat-mod20.html").read_text())

        rows = "hanahat simulate mod20 --games 1e9 --rows".split()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(rows, env=bare, text=True, **pipes) as command:
            command.stdout.readline()
            command.send_signal(signal.SIGINT)
            self.assertIn("interrupted", command.communicate(timeout=60)[1])
        self.assertEqual(command.returncode, 130)
