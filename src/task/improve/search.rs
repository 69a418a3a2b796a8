//! Hill climbing over the edits of a file.
//!
//! Edits race in batches against the file so far. After each round the worse two thirds drop out, and
//! the rest play three times as many games. An edit that comes through is kept only if it gains on
//! fresh deals, so that the luck which carried it counts for nothing.

use std::collections::BTreeSet;

use super::race::{Gain, scores, team};
use crate::conventions::Team;
use crate::formats::code_file::edit::{Draft, Edit, Part};
use crate::formats::code_file::{self, CodeFile};
use crate::game::{Rules, Shuffler};
use crate::verify::{Faults, Verifier};
use crate::work::Hook;

const BATCH: usize = 108;
const ROUNDS: [u64; 3] = [600, 1_800, 5_400];
/// The fresh deals come this many at a time, until the edit is kept or dropped.
const TRIAL: [u64; 3] = [15_000, 15_000, 30_000];
/// The standard errors by which an edit must gain, and the points that a longer file must gain.
const SURE: f64 = 2.5;
const WORTH: f64 = 0.002;
const MOST_CARE: u64 = 9;
/// The search's deals start here, far above those that confirm its result.
const FIRST_DEAL: u64 = 1 << 48;
const PURPOSE: u64 = 0x69_6d70_726f_7665;

/// One file on the way.
pub(super) struct Version {
    /// The edit that led to it.
    pub(super) words: String,
    pub(super) draft: Draft,
    file: CodeFile,
    pub(super) team: Box<dyn Team>,
    pub(super) proved: Faults,
}

impl Version {
    /// One of which nothing is proved yet.
    pub(super) fn new(words: &str, text: &str, rules: &Rules) -> Option<Self> {
        let (draft, file) = (Draft::new(text)?, code_file::parse(text, "").ok()?);
        let is_small = text.len() as u64 <= code_file::MAX_BYTES - 100;
        Some(Self {
            words: words.into(),
            draft,
            file,
            team: team(text, rules).filter(|_| is_small)?,
            proved: Faults::EMPTY,
        })
    }

    pub(super) fn prove(&mut self, rules: &Rules, hook: &Hook) {
        self.proved = Verifier::new(self.file.code.clone(), rules)
            .with_hook(hook.clone())
            .proved();
    }
}

pub(super) struct Search<'a> {
    rules: &'a Rules,
    hook: &'a Hook,
    seed: u64,
    /// The parts of the file that stay as they are.
    kept: &'a [Part],
    next_deal: u64,
    /// How many times the usual games each edit gets, and so how many trials it counts for.
    care: u64,
    /// The user's file, and the file after each edit that was kept.
    pub(super) versions: Vec<Version>,
    pub(super) trials: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        first: Version,
        rules: &'a Rules,
        hook: &'a Hook,
        seed: u64,
        kept: &'a [Part],
    ) -> Self {
        Self {
            rules,
            hook,
            seed,
            kept,
            next_deal: FIRST_DEAL,
            care: 1,
            versions: vec![first],
            trials: 0,
        }
    }

    fn best(&self) -> &Version {
        &self.versions[self.versions.len() - 1]
    }

    fn edits(&self) -> Vec<Edit> {
        let mut edits = self.best().draft.edits(&self.best().file);
        edits.retain(|it| !self.kept.contains(&it.part));
        edits
    }

    /// Tries up to `trials` edits, or until none of the best file's gains.
    pub(super) fn run(&mut self, trials: u64) {
        let first = self.best().draft.first_edit(&self.best().file);
        if let Some(mut version) = first.and_then(|it| self.apply(&it)) {
            version.proved = self.best().proved;
            self.versions.push(version);
        }
        let (stated, mut shuffler) = (self.versions.len(), Shuffler::new(self.seed, PURPOSE, 0));
        let (mut tried, mut kept) = (BTreeSet::new(), stated);
        while self.trials < trials && !self.hook.is_cancelled() {
            let mut edits = self.edits();
            edits.retain(|it| !tried.contains(&it.words));
            if edits.is_empty() {
                // An edit that failed before may gain on top of those that were kept since, or by
                // too little to show in so few games.
                if std::mem::replace(&mut kept, self.versions.len()) == kept {
                    if self.care == MOST_CARE {
                        break;
                    }
                    self.care *= 3;
                }
                tried.clear();
                continue;
            }
            shuffler.shuffle(&mut edits);
            edits.sort_by_key(|it| it.part.min(Part::Cases));
            edits.truncate((BATCH as u64).min((trials - self.trials).div_ceil(self.care)) as usize);
            tried.extend(edits.iter().map(|it| it.words.clone()));
            self.trials = trials.min(self.trials + self.care * edits.len() as u64);
            for words in self.race(&edits) {
                // The edits that were kept meanwhile may have moved what it changes, or removed it.
                if let Some(edit) = self.edits().iter().find(|it| it.words == words)
                    && self.judge(edit)
                    && edit.part == Part::Decoding
                {
                    tried.clear();
                }
            }
            self.hook.report("edits", self.trials, Some(trials));
        }
        self.shorten(stated);
    }

    /// Takes away whatever the best file does as well without, and at last a new turn that gains nothing.
    fn shorten(&mut self, stated: usize) {
        self.care = 1;
        let mut tried = BTreeSet::new();
        while self.versions.len() > stated
            && let Some(cut) =
                (self.edits().into_iter()).find(|it| it.shortens && !tried.contains(&it.words))
        {
            self.judge(&cut);
            tried.insert(cut.words);
        }
        let deals = self.deals(TRIAL[0]);
        let teams = [&*self.best().team, &*self.versions[0].team];
        if let [Some(last), Some(first)] =
            &scores(&teams, self.rules, self.seed, deals, self.hook)[..]
            && Gain::of(last, first).mean_plus(0.0) < 0.0
        {
            self.versions.truncate(1);
        }
    }

    fn deals(&mut self, count: u64) -> std::ops::Range<u64> {
        let count = count * self.care;
        self.next_deal += count;
        self.next_deal - count..self.next_deal
    }

    fn apply(&self, edit: &Edit) -> Option<Version> {
        Version::new(&edit.words, &self.best().draft.edited(edit), self.rules)
    }

    /// Whether a file keeps all that is proved of the best.
    fn keeps_proofs(&self, edit: &Edit, version: &mut Version) -> bool {
        match edit.part {
            Part::Timing => version.proved = self.best().proved,
            _ => version.prove(self.rules, self.hook),
        }
        (self.best().proved - version.proved).is_empty()
    }

    /// The edits that come through every round, the best first.
    fn race(&mut self, edits: &[Edit]) -> Vec<String> {
        let enter = |edit| Some((edit, self.apply(edit)?, Gain::default()));
        let mut runners = Vec::from_iter(
            crate::work::parallel::map(edits, enter)
                .into_iter()
                .flatten(),
        );
        let mut places = runners.len();
        for (round, games) in ROUNDS.into_iter().enumerate() {
            let deals = self.deals(games);
            let teams = Vec::from_iter(
                [self.best()]
                    .into_iter()
                    .chain(runners.iter().map(|it| &it.1))
                    .map(|it| &*it.team),
            );
            let mut played = scores(&teams, self.rules, self.seed, deals, self.hook).into_iter();
            let Some(base) = played.next().flatten() else {
                return Vec::new();
            };
            runners.retain_mut(|(.., gain)| {
                let scores = played.next().flatten();
                scores.map(|it| gain.add(&it, &base)).is_some()
                    && gain.differs()
                    && gain.mean_plus(1.5) > WORTH
            });
            runners.sort_by(|a, b| b.2.mean_plus(0.0).total_cmp(&a.2.mean_plus(0.0)));
            places = places.div_ceil(3).max(4);
            // A proof can cost more than the early rounds, so it waits for the last.
            let mut left = places;
            runners.retain_mut(|(edit, version, _)| {
                let stays =
                    left > 0 && (round + 2 != ROUNDS.len() || self.keeps_proofs(edit, version));
                left -= usize::from(stays);
                stays
            });
        }
        runners
            .into_iter()
            .filter(|it| it.2.mean_plus(0.0) > WORTH)
            .map(|it| it.0.words.clone())
            .collect()
    }

    /// Keeps an edit if it gains on fresh deals or, for one that shortens the file, loses nothing.
    fn judge(&mut self, edit: &Edit) -> bool {
        let Some(mut version) = self.apply(edit) else {
            return false;
        };
        let (mut gain, least) = (Gain::default(), if edit.shortens { 0.0 } else { WORTH });
        // Most cuts do plain harm, which a few games show.
        let looks = edit.shortens.then_some(ROUNDS[1]).into_iter().chain(TRIAL);
        for games in looks {
            let deals = self.deals(games);
            let played = scores(
                &[&*version.team, &*self.best().team],
                self.rules,
                self.seed,
                deals,
                self.hook,
            );
            let [Some(new), Some(old)] = &played[..] else {
                return false;
            };
            gain.add(new, old);
            if gain.mean_plus(1.0) < least {
                return false;
            } else if gain.mean_plus(-SURE) > 0.0 && gain.mean_plus(0.0) >= least {
                break;
            }
        }
        let lowest = if edit.shortens { -WORTH / 2.0 } else { 0.0 };
        let is_kept = gain.mean_plus(0.0) >= least
            && gain.mean_plus(-SURE) > lowest
            && self.keeps_proofs(edit, &mut version);
        self.versions.extend(is_kept.then_some(version));
        is_kept
    }
}
