//! The verifier's verdicts.
