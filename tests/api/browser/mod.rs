//! The explorer and the interactive docs, in headless Chromium.

mod docs;
mod driver;
mod explorer;
mod faults;
mod user;
