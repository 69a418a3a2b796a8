//! The list of conventions.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Document, Grid, Report};
use crate::conventions::{Entry, Setting};
use crate::task::sheet::{Sentence, sentences};

/// Some conventions, with their player counts, rules of play and options.
pub(crate) struct Listing {
    pub(crate) entries: Vec<&'static Entry>,
    /// Whether the text explains each rule and setting, or only names it.
    pub(crate) in_full: bool,
}

/// The rules of play, less the player count and the hand size that goes with it.
fn rules_of_play(entry: &Entry) -> String {
    if std::ptr::eq(entry, Entry::stock()) {
        return "those of the code file".into();
    }
    format!("{}, {}", entry.variant().name(), entry.options)
}

fn rules(entry: &Entry) -> Vec<Sentence> {
    sentences(Some(entry), None, entry.usual_players)
}

fn rule_names(entry: &Entry) -> Vec<&'static str> {
    rules(entry).iter().map(|it| it.name).collect()
}

/// Each setting as `KEY=DEFAULT|OTHER`.
fn readings(entry: &Entry) -> Vec<String> {
    let spelled = |setting: &Setting| format!("{}={}", setting.key, setting.values.join("|"));
    entry.settings.iter().map(spelled).collect()
}

impl Listing {
    fn describe(&self, entry: &Entry) -> Document {
        let mut page = Document::new(entry.name);
        page.finding(entry.about)
            .fact("Players", entry.player_counts())
            .fact("Rules of play", rules_of_play(entry));
        if !entry.needs.is_empty() {
            let needs: Vec<_> = entry.needs.iter().map(ToString::to_string).collect();
            page.fact("Needs", needs.join("; "));
        }
        if !self.in_full {
            page.fact("Turn", rule_names(entry).join(", "));
            if !entry.settings.is_empty() {
                page.fact("Settings", readings(entry).join(", "));
            }
            return page;
        }
        let mut grid = Grid::new(["Rule", "The first that gives a move is followed"]);
        for rule in rules(entry) {
            grid.row([rule.name, &rule.about]);
        }
        page.grid(grid);
        if std::ptr::eq(entry, Entry::hgroup()) {
            page.text("Those are for 4 players. `hanahat conventions hgroup --players N` gives the whole convention.");
        }
        if !entry.settings.is_empty() {
            let mut settings = Grid::new(["Setting, default first", "Meaning"]);
            for (reading, setting) in readings(entry).iter().zip(entry.settings) {
                settings.row([reading, setting.about]);
            }
            page.grid(settings);
        }
        page
    }
}

/// The fields that JSON and CSV share.
fn fields(entry: &Entry) -> Value {
    json!({
        "name": entry.name,
        "about": entry.about,
        "min_players": entry.players.start(),
        "max_players": entry.players.end(),
        "default_players": entry.usual_players,
        "variant": entry.variant().name(),
        "empty_clues": entry.options.empty_clues,
        "discard_at_max": entry.options.discard_at_max,
        "strikes": entry.options.strikes,
        "strikeout_zeroes": entry.options.strikeout_zeroes,
    })
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let object = |entry: &&Entry| {
            let setting =
                |it: &Setting| json!({"key": it.key, "values": it.values, "about": it.about});
            let mut object = fields(entry);
            object["rules"] = json!(rules(entry));
            object["settings"] = entry.settings.iter().map(setting).collect();
            object
        };
        json!({"conventions": self.entries.iter().map(object).collect::<Value>()}).serialize(to)
    }
}

impl Report for Listing {
    fn document(&self) -> Document {
        let mut page = Document::new("Conventions");
        page.finding("--without RULE switches off any rule of a turn but the last.")
            .finding("--set KEY=VALUE picks a reading.");
        if !self.in_full {
            page.finding("`hanahat conventions NAME` explains each.");
        }
        for entry in &self.entries {
            page.append(self.describe(entry));
        }
        page
    }

    fn rows(&self) -> Vec<Value> {
        let row = |entry: &&Entry| {
            let mut row = fields(entry);
            row["rules"] = rule_names(entry).join(" ").into();
            row["settings"] = readings(entry).join(" ").into();
            row
        };
        self.entries.iter().map(row).collect()
    }
}
