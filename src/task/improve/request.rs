//! What `improve` is asked, and what it found.

use anyhow::{Context, Result, ensure};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::race::{Gain, scores};
use super::search::{Search, Version};
use crate::analysis::{Estimate, Work};
use crate::formats::code_file::edit::Part;
use crate::task::request::{Error, RuleChoices, check_count};
use crate::task::side::Side;
use crate::verify::Property;
use crate::work::Hook;

/// The most games that confirm a result. Their scores are kept, a byte each.
const MAX_GAMES: u64 = 10_000_000;
/// The games that still confirm a result once the search is cancelled.
const HASTY_GAMES: u64 = 2_000;

/// What [`improve`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImproveRequest {
    /// A convention file, or a built-in convention that is one.
    pub side: Side,
    /// The most edits to try.
    pub trials: u64,
    /// The deals that confirm the result: the seed's first, which the search does not use.
    pub games: u64,
    /// Chooses every deal, and the order of the edits.
    pub seed: u64,
    /// Neither decode in turn a code that is decoded at once, nor let the giver tell a first
    /// responder to clue if no rule does so yet.
    pub keep_decoding: bool,
    /// Edit the turn and the free rules alone.
    pub keep_cases: bool,
    /// Choices over the rules that the file states. The new file states those that the old one did.
    pub rules: RuleChoices,
    /// The hook. The search has no use for the solver's budget or memory.
    pub work: Work,
}

/// One edit that was kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improvement {
    /// The edit, in words.
    pub edit: String,
    /// The points a game that it adds to the edits before it.
    pub gain: Estimate,
}

/// The result of `improve`. Every figure is of deals that the search did not use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improved {
    /// The new file.
    pub text: String,
    /// The mean score of the old file.
    pub before: Estimate,
    /// That of the new one.
    pub after: Estimate,
    /// The difference, deal by deal.
    pub gain: Estimate,
    /// The edits in order. Their gains add up to the whole.
    pub edits: Vec<Improvement>,
    /// The trials that were spent.
    pub trials: u64,
    pub(crate) name: String,
    pub(crate) rules: String,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// The shares of perfect games, and the properties that are proved, before and after.
    pub(crate) perfect: [Estimate; 2],
    pub(crate) proved: [Vec<&'static str>; 2],
}

impl Improved {
    /// How every new file starts. The rest of that line is a checksum of the lines after it.
    pub(crate) const HEADER: &str = "# Edited by hanahat improve. Checksum: ";

    fn stamped(text: &str) -> String {
        let body = text
            .strip_prefix(Self::HEADER)
            .and_then(|it| it.split_once('\n'));
        let body = body.map_or(text, |it| it.1);
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body.as_bytes());
        format!("{}{checksum:08x}\n{body}", Self::HEADER)
    }

    /// Whether a file is empty, or as `improve` wrote it.
    pub(crate) fn is_untouched(text: &str) -> bool {
        text.is_empty() || Self::stamped(text) == text
    }
}

/// Searches the edits of a convention file for those that gain points. Once cancelled, it gives the
/// best file so far, confirmed on fewer games.
pub fn improve(request: ImproveRequest) -> Result<Improved, Error> {
    check_count("trials", Some(request.trials))?;
    request.run().map_err(Error::new)
}

impl ImproveRequest {
    /// The usual number of trials and of games.
    pub fn new(side: Side) -> Self {
        Self {
            side,
            trials: 3_000,
            games: 50_000,
            seed: 0,
            keep_decoding: false,
            keep_cases: false,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    fn run(&self) -> Result<Improved> {
        let (side, hook) = (&self.side, &self.work.hook);
        ensure!(
            (2..=MAX_GAMES).contains(&self.games),
            "give from 2 to {MAX_GAMES} games, not {}",
            self.games
        );
        let rules = side.rules(&self.rules)?;
        let text = side.file_text(&rules).with_context(|| {
            format!("{side} is not a convention file, so there is nothing to edit")
        })?;
        ensure!(
            !side.has_options(),
            "{side}: improve edits a whole file, so give it with no rule switched off"
        );
        side.team(&rules)?;
        let mut first = Version::new("", text, &rules)
            .with_context(|| format!("{side} is too large to edit"))?;
        first.prove(&rules, hook);
        // To decode in turn is to rewrite the cases too.
        let is_at_once = side.code(&rules).is_some_and(|it| it.in_turn.is_none());
        let parts = [
            (
                Part::Decoding,
                self.keep_decoding || self.keep_cases && is_at_once,
            ),
            (Part::Duplicates, self.keep_cases),
            (Part::Cases, self.keep_cases),
        ];
        let kept = Vec::from_iter(parts.into_iter().filter(|it| it.1).map(|it| it.0));
        let mut search = Search::new(first, &rules, hook, self.seed, &kept);
        search.run(self.trials);

        let teams = Vec::from_iter(search.versions.iter().map(|it| &*it.team));
        let confirm = |games, hook: &Hook| {
            scores(&teams, &rules, self.seed, 0..games, hook)
                .into_iter()
                .collect::<Option<Vec<_>>>()
        };
        let played = confirm(self.games, hook)
            .or_else(|| confirm(self.games.min(HASTY_GAMES), &Hook::default()));
        let played =
            played.with_context(|| format!("{side} makes an illegal move; `simulate` shows it"))?;
        let (ends, last) = ([0, played.len() - 1], &search.versions[played.len() - 1]);
        let (games, max) = (played[0].len(), rules.variant().max_score());
        let [before, after] = ends.map(|it| Gain::of(&played[it], &vec![0; games]).estimate());
        let edit = |(version, pair): (&Version, &[Vec<u8>])| Improvement {
            edit: version.words.clone(),
            gain: Gain::of(&pair[1], &pair[0]).estimate(),
        };
        let proved = |it: usize| {
            let holds =
                |property: &Property| (property.faults() - search.versions[it].proved).is_empty();
            Property::ALL
                .into_iter()
                .filter(holds)
                .map(Property::name)
                .collect()
        };
        let text = last.draft.text();
        Ok(Improved {
            text: Improved::stamped(text),
            before,
            after,
            gain: Gain::of(&played[ends[1]], &played[0]).estimate(),
            edits: search.versions[1..]
                .iter()
                .zip(played.windows(2))
                .map(edit)
                .collect(),
            trials: search.trials,
            name: side.to_string(),
            rules: rules.to_string(),
            games: games as u64,
            seed: self.seed,
            perfect: ends.map(|it| {
                Estimate::share(
                    played[it].iter().filter(|&&score| score == max).count() as u64,
                    games as u64,
                )
            }),
            proved: ends.map(proved),
        })
    }
}

impl Serialize for Improvement {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        json!({"edit": self.edit, "gain": self.gain.value, "gain_interval": self.gain.interval()})
            .serialize(to)
    }
}

impl Serialize for Improved {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        json!({
            "convention": self.name,
            "rules": self.rules,
            "seed": self.seed,
            "trials": self.trials,
            "games": self.games,
            "before": self.before.value,
            "after": self.after.value,
            "gain": self.gain.value,
            "gain_interval": self.gain.interval(),
            "perfect_before": self.perfect[0].value,
            "perfect_after": self.perfect[1].value,
            "proved_before": self.proved[0],
            "proved_after": self.proved[1],
            "edits": self.edits,
        })
        .serialize(to)
    }
}
