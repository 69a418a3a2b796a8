//! The flags that say how to read deals, games and positions.

use std::path::PathBuf;

use anyhow::Result;

use super::options::RuleArgs;
use crate::formats::input::Parser;
use crate::formats::live::{Reader, VariantList};

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub rules: RuleArgs,
    /// hanab.live's list of variants, for games that give only an uncommon variant id
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    variant_list: Option<PathBuf>,
}

impl SourceArgs {
    /// Reads entries under these flags. A game brings its own variant, players and options.
    pub fn parser(&self) -> Result<Parser> {
        let flags = self.rules.clone();
        let site = Reader {
            variant: self.rules.variant()?,
            list: self.list()?,
            adjust: Box::new(move |options| flags.options(options)),
        };
        Parser::new(site, self.rules.players)
    }

    /// The site's variants by id.
    pub fn list(&self) -> Result<VariantList> {
        (self.variant_list.as_deref()).map_or_else(|| Ok(VariantList::default()), VariantList::read)
    }
}
