//! From text to IR. Nothing else imports pest.
