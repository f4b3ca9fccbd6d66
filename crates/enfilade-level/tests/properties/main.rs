//! Random files read as what was written, and damaged ones are read or refused, never with a panic.

mod damage;
mod damaged;
mod written;
