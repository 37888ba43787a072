//! The explorer and the interactive docs, in headless Chromium.

mod docs;
mod driver;
mod editing;
mod faults;
mod links;
mod patterns;
mod sharing;
mod user;
mod zoom;
