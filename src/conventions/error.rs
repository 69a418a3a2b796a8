//! Refusing a name or an option that a convention does not have.

/// Why a convention cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecipeError(pub(crate) String);

pub(super) fn shortened(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

/// The place of `typed` among the `names` that `owner` has, whatever its letter case.
pub(super) fn find<'a>(
    owner: &str,
    kind: &str,
    typed: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<usize, RecipeError> {
    let names: Vec<_> = names.collect();
    let typed = shortened(typed);
    let wanted = typed.to_lowercase().replace(['_', ' '], "-");
    names
        .iter()
        .position(|&name| name == wanted)
        .ok_or_else(|| {
            let missing = match owner {
                "" => format!("there is no {kind} {typed:?}"),
                _ => format!("{owner} has no {kind} {typed:?}"),
            };
            RecipeError(match names[..] {
                [] => format!("{missing}: it has no {kind}s at all"),
                _ => format!("{missing}: the {kind}s are {}", names.join(", ")),
            })
        })
}
