//! Where recorded games lost their points: one game, and a team's habits over many.

mod causes;
mod game;
mod habits;
