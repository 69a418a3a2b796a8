//! What the rules of a convention's turn do, wherever a report names them.

use crate::analysis::Run;
use crate::conventions::Entry;
use crate::task::sheet::{Sentence, sentences};

/// The sentence of each rule of the first side. An outside bot has none.
pub(super) fn all(Run { plan, .. }: &Run) -> Vec<Sentence> {
    let side = plan.sides.first().and_then(|it| it.split(':').next());
    // A run from before they held their code files still records the revision of the stock turn.
    let stock = Some(Entry::stock()).filter(|it| plan.revisions.0.contains_key(it.name));
    let entry = side.and_then(|it| Entry::listed(it).ok().or(stock));
    sentences(
        entry,
        plan.code_files.first().and_then(Option::as_deref),
        plan.rules.players(),
    )
}

/// Each of these rules once, with its sentence.
pub(super) fn legend<'a>(
    run: &Run,
    names: impl Iterator<Item = &'a str>,
) -> Vec<(&'a str, String)> {
    let mut rules = all(run);
    let term = |name| {
        Some((
            name,
            rules
                .swap_remove(rules.iter().position(|it| it.name == name)?)
                .about,
        ))
    };
    names.filter_map(term).collect()
}
