//! Input is read as it was meant, or refused.
