//! A run in pieces equals the run in one.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::command::{Folder, texts};

const SMALL: &str = "losses mod20 --players 3 --games 500";

/// Starts a command that saves to `run`, and waits until it has stored more than was there.
fn progressing(folder: &Folder, command: &str) -> Child {
    // The file is empty between its lock and its first save.
    let stored = || {
        fs::read(folder.path("run"))
            .ok()
            .filter(|it| !it.is_empty())
    };
    let mut command = folder.command(&format!("{command} --save run --format json"));
    let mut before = stored();
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + Duration::from_secs(120);
    while before.is_none() || stored() == before {
        before = before.or_else(stored);
        assert!(
            child.try_wait().unwrap().is_none(),
            "the run ended too soon"
        );
        assert!(Instant::now() < deadline);
        sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_run_killed_twenty_times_ends_as_the_run_in_one_piece() {
    let folder = Folder::new();
    // A sample that takes two seconds here outlasts the kills on any machine.
    let started = Instant::now();
    folder.text("losses mod20 --players 3 --games 2000 --threads 1");
    let games = (4000.0 / started.elapsed().as_secs_f64()).max(8000.0) as u64;
    let command = format!("losses mod20 --players 3 --games {games}");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20 {
        let mut child = progressing(&folder, &format!("{command} --threads 1"));
        sleep(Duration::from_micros((random.next_u32() % 25_000).into()));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None, "it was to be killed");
    }
    let (resumed, note) = folder.ends(0, &format!("{command} --save run --html resumed.html"));
    assert!(
        note.contains("resuming from run") && !note.contains("with 0 games"),
        "{note}"
    );
    assert_eq!(
        resumed,
        folder.text(&format!("{command} --html whole.html"))
    );
    assert!(folder.read("resumed.html") == folder.read("whole.html"));
}

#[test]
fn ctrl_c_prints_the_result_so_far() {
    let folder = Folder::new();
    let child = progressing(&folder, "simulate mod20 --games 1e9");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let (out, err) = texts(&output);
    assert!(
        output.status.code() == Some(130) && err.contains("the same command resumes"),
        "{err}"
    );
    let so_far: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(so_far["complete"], false);
    let prefix = folder.json(&format!("simulate mod20 --games {}", so_far["games"]));
    assert_eq!(so_far["histogram"], prefix["histogram"]);
}

#[test]
fn seven_shards_merge_to_the_run_in_one_piece() {
    for command in [
        &format!("{SMALL} --luck=2 --rank-rules"),
        "bound -p 2 --deals 3001",
        "compare mod20 mod30 --games 20",
        "analyze mod30 --games 100",
    ] {
        let folder = Folder::new();
        for shard in 1..=7 {
            folder.text(&format!("{command} --shard {shard}/7 --save {shard}"));
        }
        let merged = folder.json("merge 4 2 7 1 3 6 5 --html merged.html");
        assert_eq!(merged, folder.json(&format!("{command} --html whole.html")));
        assert!(
            folder.read("merged.html") == folder.read("whole.html"),
            "{command}"
        );
    }
}

#[test]
fn merge_refuses_what_does_not_fit_and_names_what_is_missing() {
    let folder = Folder::new();
    folder.text(&format!("{SMALL} --shard 1/4 --save first"));
    for (command, message) in [
        (
            format!("{SMALL} --shard 1/4"),
            "first and other overlap: both are shard 1/4",
        ),
        (format!("{SMALL} --shard 2/3"), "cut the run differently"),
        (
            format!("{SMALL} --shard 2/4 --seed 1"),
            "the seed (0 against 1)",
        ),
        (format!("{SMALL} --shard 2/4 --strikes 4"), "the rules"),
        (
            format!("{SMALL} --shard 2/4 --without stall"),
            "the convention",
        ),
        (format!("{SMALL} --shard 2/4 --luck=2"), "the options"),
        (format!("{SMALL} --shard 3/4"), "missing shards 2/4, 4/4"),
    ] {
        folder.write("other", "");
        folder.text(&format!("{command} --save other"));
        folder.refuses("merge first other", message);
    }
    assert!(
        folder
            .ends(2, "merge first other")
            .0
            .contains("of 500 (unfinished)")
    );
}

#[test]
fn a_damaged_newer_or_other_run_is_refused_and_left_untouched() {
    let folder = Folder::new();
    folder.text(&format!("{SMALL} --save run"));
    let good = fs::read(folder.path("run")).unwrap();
    let changed = |place: usize| {
        let mut bytes = good.clone();
        bytes[place] ^= 1;
        bytes
    };
    for (bytes, message) in [
        (changed(good.len() / 2), "run: the stored run is damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
        (good[..14].to_vec(), "cut off"),
        (changed("hanahat run\n".len() + 1), "newer format 261"),
        (b"my thesis".to_vec(), "not a stored run"),
    ] {
        folder.write("run", &bytes);
        folder.refuses(&format!("{SMALL} --save run"), message);
        folder.refuses("merge run", message);
        assert_eq!(fs::read(folder.path("run")).unwrap(), bytes);
    }
    folder.write("run", &good);
    folder.refuses(&format!("{SMALL} --seed 1 --save run"), "holds another run");
    folder.refuses(
        &format!("{SMALL} --shard 1/2 --save run"),
        "holds shard 1/1, not 1/2",
    );
    assert_eq!(fs::read(folder.path("run")).unwrap(), good);
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_documented_parallel_script_gives_the_whole_run() {
    let blocks = include_str!("../../docs/long-runs.md").split("```sh\n");
    let mut scripts = blocks.filter_map(|block| block.split("```").next());
    let script = scripts
        .find(|script| script.starts_with("parallel "))
        .unwrap()
        .replace("10m", "1000");
    let folder = Folder::new();
    let output = folder
        .shell(&format!("set -e\n{script}"))
        .env("HOME", folder.path(""))
        .output()
        .unwrap();
    let (out, err) = texts(&output);
    assert!(output.status.success(), "{err}");
    assert_eq!(out, folder.text("losses mod20 --games 1000"));
}
