//! The page's fields that stand for the command's flags.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::host::Page;
use crate::formats::text::excerpt;
use crate::task::{RuleChoices, Work, parse_count};

/// For the solver, and again for the hidden deck. It is the same on every device, so that an address
/// gives everyone one answer.
const MEMORY: usize = 160 << 20;

/// What was typed for each flag.
#[derive(Default, Deserialize)]
pub(super) struct Options(BTreeMap<String, String>);

impl Options {
    fn read<T, E: Display>(&self, flag: &str, read: fn(&str) -> Result<T, E>) -> Result<Option<T>> {
        let typed = self.0.get(flag).map(|it| it.trim());
        let value = |text| {
            read(text).map_err(|it| anyhow!("invalid value {:?} for --{flag}: {it}", excerpt(text)))
        };
        typed.filter(|it| !it.is_empty()).map(value).transpose()
    }

    pub(super) fn get<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<Option<T>> {
        self.read(flag, T::from_str)
    }

    pub(super) fn count(&self, flag: &str) -> Result<Option<u64>> {
        self.read(flag, parse_count)
    }

    pub(super) fn rules(&self) -> Result<RuleChoices> {
        Ok(RuleChoices {
            players: self.get("players")?,
            variant: self.get("variant")?,
            empty_clues: self.get("empty-clues")?,
            discard_at_max: self.get("discard-at-max")?,
            ..RuleChoices::default()
        })
    }

    pub(super) fn work(&self, page: &Page) -> Result<Work> {
        Ok(Work {
            budget: self.count("budget")?,
            memory: Some(MEMORY),
            hook: page.hook(),
        })
    }
}
