//! Two players, who have no sum to send. Both keep one weighted belief, which every move updates.

pub mod belief;
pub mod choice;
pub mod faces;
pub mod lanes;
pub mod layers;
pub mod player;
pub mod reading;
pub mod terms;
pub mod weights;
