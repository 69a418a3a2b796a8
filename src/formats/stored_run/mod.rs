//! A run on disk.

mod atomic;

pub(crate) use atomic::write_atomically;
