//! The built-in conventions: their scores, their honesty and their options.

mod allocation;
mod command;
mod games;
mod hansim;
mod leaks;
mod legality;
mod options;
mod published;
mod scores;
mod stock;
