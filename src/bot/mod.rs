//! Outside programs as players, over JSON Lines.
