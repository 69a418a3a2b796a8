//! What the rules of a convention's turn do, wherever a report names them.

use crate::analysis::Run;
use crate::conventions::Entry;

/// The sentence of a rule of the first side. An outside bot has none.
pub(super) fn about(Run { plan, .. }: &Run, name: &str) -> Option<&'static str> {
    let side = plan.sides.first()?.split(':').next()?;
    // A code file goes by its path, but its run records the revision of the stock turn.
    let stock = Some(Entry::stock()).filter(|it| plan.revisions.0.contains_key(it.name));
    let mut rules = Entry::named(side).ok().or(stock)?.rules.iter();
    Some(rules.find(|rule| rule.name() == name)?.about())
}

/// Each of these rules once, with its sentence.
pub(super) fn legend<'a>(
    run: &Run,
    names: impl Iterator<Item = &'a str>,
) -> Vec<(&'a str, &'static str)> {
    let mut terms = Vec::new();
    for term in names.filter_map(|name| Some((name, about(run, name)?))) {
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
    terms
}
