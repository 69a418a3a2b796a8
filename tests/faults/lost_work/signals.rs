//! Ctrl-C, SIGTERM and SIGHUP. No command here would end by itself.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{GAME, shell};
use crate::command::Folder;

const PARTIAL: &str = "This result is partial";

/// A command whose standard input stays open.
struct Running(Child, BufReader<ChildStderr>);

impl Running {
    fn new(mut command: Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let messages = BufReader::new(child.stderr.take().unwrap());
        Self(child, messages)
    }

    /// Waits until it has had so many more hundredths of a second of processor time.
    fn works(mut self, ticks: u64) -> Self {
        let stat = format!("/proc/{}/stat", self.0.id());
        let used = || -> u64 {
            let stat = fs::read_to_string(&stat).unwrap();
            stat.split(' ').nth(13).unwrap().parse().unwrap()
        };
        let until = used() + ticks;
        while used() < until {
            assert!(self.0.try_wait().unwrap().is_none(), "it ended too soon");
            sleep(Duration::from_millis(2));
        }
        self
    }

    fn hears(mut self, input: &str) -> Self {
        writeln!(self.0.stdin.as_mut().unwrap(), "{input}").unwrap();
        self
    }

    fn says(mut self, message: &str) -> Self {
        let mut lines = (&mut self.1).lines();
        assert!(lines.any(|line| line.unwrap().contains(message)));
        self
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// What it prints when the signal stops it.
    fn stop(mut self, signal: Signal) -> String {
        self.signal(signal);
        let (mut out, mut err) = (String::new(), String::new());
        (self.0.stdout.take().unwrap().read_to_string(&mut out)).unwrap();
        self.1.read_to_string(&mut err).unwrap();
        // Waiting would close its input.
        let _input = self.0.stdin.take();
        assert_eq!(self.0.wait().unwrap().code(), Some(130), "{err}");
        assert!(
            err.contains("interrupted") && !err.contains("error"),
            "{err}"
        );
        out
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn start(folder: &Folder, arguments: &str) -> Running {
    Running::new(folder.command(arguments))
}

fn objects(lines: &str) -> Vec<Value> {
    Vec::from_iter(
        lines
            .lines()
            .map(|line| serde_json::from_str(line).unwrap()),
    )
}

/// Text with its lines joined.
fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn long_work_gives_its_result_so_far_marked_as_partial() {
    let folder = crate::folder();
    let luck = format!("review {GAME} --luck --reshuffles 1e9");
    for (command, field) in [
        (&*luck, "losses"),
        (&format!("{luck} --summary"), "reasons"),
        ("endings p3v0s1 --samples 1e9", "moves"),
        ("verify mod20 -n 1e9", "properties"),
        ("analyze mod30 -n 1e9", "verify"),
        ("compare mod20 cheat -n 1e9", "difference"),
        (
            "bound --exhaustive -p 2 --suits 3 --copies 2,2,1 --hand-size 2",
            "all_deals",
        ),
    ] {
        let stopped = |flags, signal| {
            let running = start(&folder, &format!("{command} --threads 1 {flags}"));
            running.works(20).stop(signal)
        };
        let [result] = &objects(&stopped("--format json", Signal::INT))[..] else {
            panic!("{command} prints one object");
        };
        assert!(result["complete"] == false && !result[field].is_null());
        folder.write("page.html", "");
        let text = stopped("--html page.html", Signal::TERM);
        assert!(words(&text).contains(PARTIAL), "{command}: {text}");
        assert!(folder.read("page.html").contains(PARTIAL), "{command}");
        assert!(!text.contains("NaN") && !text.contains("every score is proven"));
    }
}

#[test]
fn a_partial_page_spares_the_whole_one_and_a_file_in_its_way() {
    let folder = Folder::new();
    folder.ends(0, "simulate cheat -n 5 --html page.html");
    let whole = folder.read("page.html");
    let long = || start(&folder, "simulate cheat -n 1e9 --html page.html").works(20);
    long().stop(Signal::TERM);
    assert!(folder.read("page.partial.html").contains(PARTIAL));
    folder.write("page.partial.html", "my notes");
    let refused = long();
    refused.signal(Signal::TERM);
    refused.says("cannot write page.partial.html: it exists");
    assert_eq!(folder.read("page.partial.html"), "my notes");
    assert_eq!(folder.read("page.html"), whole);
}

#[test]
fn each_signal_makes_a_last_save() {
    let folder = Folder::new();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        folder.write("run", "");
        let command = "simulate cheat -n 1e9 --threads 1 --save run --format json";
        let printed = objects(&start(&folder, command).works(50).stop(signal));
        let stored = objects(&folder.ends(2, "merge run --format json").0);
        let [printed, stored] = [printed, stored].map(|it| it[0]["games"].as_u64().unwrap());
        // All but the block that was cut short.
        assert!(stored > 0 && printed - stored <= 1024, "{printed} {stored}");
    }
}

#[test]
fn a_hangup_under_nohup_changes_nothing() {
    let folder = Folder::new();
    let command = folder.shell("exec nohup hanahat simulate cheat -n 1e9 --threads 1");
    let running = Running::new(command).works(10);
    running.signal(Signal::HUP);
    assert!(words(&running.works(30).stop(Signal::TERM)).contains(PARTIAL));
}

/// `tests/stored` takes such counts to their end.
#[test]
fn an_exhaustive_count_goes_on_from_where_it_was_stopped() {
    let folder = Folder::new();
    let command = "bound --exhaustive -p 2 --suits 3 --copies 2,2,1 --hand-size 2 --save count";
    let mut news = "counting 20,432,412,000 deals".to_owned();
    for threads in [1, 3, 2] {
        let running = start(&folder, &format!("{command} --threads {threads}"));
        let text = words(&running.says(&news).works(20).stop(Signal::TERM));
        let (_, deals) = text.split_once("Only ").unwrap();
        let (deals, _) = deals.split_once(" of the 20,432,412,000 deals").unwrap();
        let resumed = format!("resuming from count, with {deals} deals done");
        assert!(deals != "0" && resumed != news, "{text}");
        news = resumed;
    }
}

#[test]
fn an_interrupted_analysis_is_written_beside_the_whole_one() {
    let folder = Folder::new();
    let analysis = |games| format!("command = 'simulate'\nconvention = 'cheat'\ngames = {games}");
    folder.write("a.toml", analysis("5"));
    folder.text("run a.toml");
    let whole = folder.read("reports/a.md");
    folder.write("a.toml", analysis("[5, 1e9, 7]"));
    let running = start(&folder, "run a.toml --also html,json --threads 1");
    running.works(20).stop(Signal::TERM);
    assert_eq!(folder.read("reports/a.md"), whole);
    for page in ["reports/a.partial.md", "reports/a.partial.html"] {
        assert!(folder.read(page).contains(PARTIAL));
    }
    let book = &objects(&folder.read("reports/a.partial.json"))[0];
    let cells = book["sections"][0]["cells"].as_array().unwrap();
    let complete = Vec::from_iter(cells.iter().chain([book]).map(|it| &it["complete"]));
    assert_eq!(complete, [true, false, false]);
}

/// The message about a bad last line shows that all before it has been answered.
#[test]
fn silent_input_does_not_hold_a_command_up() {
    let folder = crate::folder();
    let game = folder.read(GAME);
    let stopped = |command: &str, input: &str| {
        let running = start(&folder, command).hears(input.trim()).hears("p9v0s1");
        // Half an entry is never taken for a whole one.
        let running = running.says("line 2").hears("stacks: r1");
        running.stop(Signal::INT)
    };
    let solved = objects(&stopped("solve - --format json", "p3v0s1"));
    assert_eq!((solved.len(), &solved[0]["best"]), (3, &json!(25)));
    assert_eq!(solved[2], json!({"complete": false}));
    assert!(stopped("solve /dev/stdin", "p3v0s1").contains(PARTIAL));
    assert_eq!(stopped("export -", "p3v0s1"), folder.text("export p3v0s1"));

    let summary = folder.json(&format!("review - --summary < {GAME}"));
    let so_far = objects(&stopped("review - --summary --format json", &game));
    assert_eq!(so_far[0]["reasons"], summary["reasons"]);
    assert_eq!((so_far.len(), &so_far[0]["complete"]), (1, &json!(false)));

    let running = start(&folder, "bound --deal-file - --format json").hears("r1 r2 r3 r4 r5 r1");
    assert_eq!(
        objects(&running.says("line 1").stop(Signal::INT))[0]["complete"],
        false
    );

    shell(&folder, "mkfifo pipe");
    let running = start(&folder, "solve absent.txt pipe").says("absent.txt");
    assert!(running.stop(Signal::TERM).contains(PARTIAL));
    let running = start(&folder, "verify mod20 --position pipe");
    let _writer = fs::File::create(folder.path("pipe")).unwrap();
    assert_eq!(running.stop(Signal::INT), "");
}

/// A bot shares the command's standard error, so reading that to its end shows that it is gone.
#[test]
fn a_silent_bot_does_not_hold_a_command_up() {
    let (folder, bot) = (Folder::new(), "echo started >&2; sleep 9999");
    let command = format!("simulate --bot '{bot}' --bot-timeout 9999 --format json");
    let result = &objects(&start(&folder, &command).says("started").stop(Signal::INT))[0];
    assert!(result["games"] == 0 && result["complete"] == false);
    let export = start(&folder, &format!("export --game 0 --play 'bot:{bot}'"));
    assert_eq!(export.says("started").stop(Signal::TERM), "");
}
