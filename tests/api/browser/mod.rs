//! The explorer and the interactive docs, in a headless browser.

mod curves;
mod docs;
mod driver;
mod editing;
mod engine;
mod faults;
mod harness;
mod kinds;
mod links;
mod pasting;
mod patterns;
mod proxy;
mod recovery;
mod session;
mod settings;
mod sharing;
mod sight;
mod truth;
mod typing;
mod undoing;
mod user;
mod zoom;
