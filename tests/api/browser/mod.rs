//! The explorer and the interactive docs, in a headless browser.

mod docs;
mod driver;
mod editing;
mod engine;
mod faults;
mod harness;
mod links;
mod patterns;
mod proxy;
mod recovery;
mod session;
mod sharing;
mod sight;
mod typing;
mod undoing;
mod user;
mod zoom;
