//! The human games of the Ad-Hoc Human-AI Coordination Challenge, as one safetensors file.

use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::{Line, hle};
use crate::formats::entries::{Feed, InputError, Origin};
use crate::game::{Deal, Numbers, Options, Rules, Variant};

/// The games of a file of this name.
pub(crate) fn entries(name: &str, bytes: &[u8]) -> Result<Feed, InputError> {
    let origin = Origin::whole(name);
    let games = read(bytes).map_err(|cause| origin.error(cause))?;
    Ok(Box::new(games.into_iter().map(move |game| {
        (game.map(|line| line.entry(&origin, None))).map_err(|cause| origin.error(cause))
    })))
}

/// Whole numbers of any width.
struct Tensor<'a> {
    shape: Vec<usize>,
    bytes: &'a [u8],
    width: usize,
    is_signed: bool,
}

impl<'a> Tensor<'a> {
    fn named(file: &SafeTensors<'a>, name: &str) -> Result<Option<Self>, String> {
        use Dtype::{I8, I16, I32, I64, U8, U16, U32, U64};
        let Ok(view) = file.tensor(name) else {
            return Ok(None);
        };
        let is_signed = match view.dtype() {
            I8 | I16 | I32 | I64 => true,
            U8 | U16 | U32 | U64 => false,
            other => {
                return Err(format!(
                    "`{name}` holds {other:?}, and should hold whole numbers"
                ));
            }
        };
        Ok(Some(Self {
            shape: view.shape().to_vec(),
            bytes: view.data(),
            width: view.dtype().bitsize() / 8,
            is_signed,
        }))
    }

    /// The numbers of one game, or all of a scalar.
    fn row(&self, game: usize) -> Vec<i64> {
        let size = self.shape.iter().skip(1).product::<usize>() * self.width;
        let number = |bytes: &[u8]| {
            let is_negative = self.is_signed && bytes[bytes.len() - 1] >= 0x80;
            (bytes.iter().rev()).fold(-i64::from(is_negative), |it, &byte| {
                it << 8 | i64::from(byte)
            })
        };
        self.bytes[game * size..][..size]
            .chunks(self.width)
            .map(number)
            .collect()
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Result<Line<'static>, String>>, String> {
    let file = SafeTensors::deserialize(bytes).map_err(|error| match error {
        SafeTensorError::HeaderTooSmall
        | SafeTensorError::InvalidHeaderLength
        | SafeTensorError::MetadataIncompleteBuffer => {
            "the file is not of the length that its header gives: it may be cut off".into()
        }
        _ => format!("this is no safetensors file ({error})"),
    })?;
    let needed = |name| {
        Tensor::named(&file, name)?.ok_or_else(|| format!("there is no tensor `{name}` in it"))
    };
    let misshapen = |name: &str, it: &Tensor, wanted: &str| {
        format!(
            "`{name}` has the shape {:?}, and should have [{wanted}]",
            it.shape
        )
    };
    let (decks, actions) = (needed("decks")?, needed("actions")?);
    let games = match decks.shape[..] {
        [0, ..] => return Err("there is no game in it".into()),
        [games, 50, 2] => games,
        _ => return Err(misshapen("decks", &decks, "games, 50, 2")),
    };
    let players = match actions.shape[..] {
        [rows, _, players @ 2..=5] if rows == games => players,
        _ => {
            let wanted = format!("{games}, turns, 2 to 5 players");
            return Err(misshapen("actions", &actions, &wanted));
        }
    };
    if let Some(count) = Tensor::named(&file, "num_players")?
        && (count.bytes.len() != count.width || count.row(0) != [players as i64])
    {
        return Err(format!(
            "`num_players` should be {players}, as in the shape of `actions`"
        ));
    }
    let column = |name| match Tensor::named(&file, name)? {
        Some(it) if it.shape != [games] => Err(misshapen(name, &it, &games.to_string())),
        other => Ok(other),
    };
    let (ids, scores, lengths) = (
        column("game_ids")?,
        column("scores")?,
        column("num_actions")?,
    );

    let rules = Rules::new(Variant::standard(), players, Options::DEFAULT).expect("2 to 5");
    let idle = Numbers::new(&rules).count() as i64;
    let game = |game| {
        let cell = |column: &Option<Tensor>| Some(column.as_ref()?.row(game)[0]);
        let id = cell(&ids).unwrap_or(game as i64);
        let line = || {
            let deal = Deal::new(rules.variant(), &hle::cards(&decks.row(game))?);
            let moves = moves(&actions.row(game), players, idle, cell(&lengths))?;
            let mut line = Line::plain(players, &deal.map_err(|it| it.to_string())?, moves);
            line.id = Some(id.try_into().map_err(|_| "an id cannot be negative")?);
            line.score = cell(&scores).and_then(|it| it.try_into().ok());
            Ok(line)
        };
        line().map_err(|cause: String| format!("game {id}: {cause}"))
    };
    Ok((0..games).map(game).collect())
}

/// The mover's action of each turn, where everyone else is idle.
fn moves(
    cells: &[i64],
    players: usize,
    idle: i64,
    length: Option<i64>,
) -> Result<Vec<i64>, String> {
    let mut turns = Vec::from_iter(cells.chunks(players));
    match length {
        Some(length) if !(0..=turns.len() as i64).contains(&length) => {
            let turns = turns.len();
            return Err(format!(
                "`num_actions` is {length}, and `actions` has {turns} turns"
            ));
        }
        Some(length) => turns.truncate(length as usize),
        None => {}
    }
    while (turns.pop_if(|turn| turn.iter().all(|&it| it == idle))).is_some() {}
    let action = |(made, turn): (usize, &[i64])| {
        let mover = made % players;
        match (0..players).all(|seat| (turn[seat] == idle) != (seat == mover)) {
            true => Ok(turn[mover]),
            false => Err(format!(
                "turn {}: the actions are {turn:?}, but seat {mover} moves and the others should have the idle {idle}",
                made + 1
            )),
        }
    };
    turns.into_iter().enumerate().map(action).collect()
}
