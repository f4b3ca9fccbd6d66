//! Minds, tested through their public interface.

mod charts;
mod files;
mod machines;
mod nesting;
mod oracle;
mod planning;
mod stage;
mod trees;
mod typed;
mod utility;
