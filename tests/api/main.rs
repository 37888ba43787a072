//! Drives the real server over HTTP.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod advice;
#[cfg(unix)]
mod browser;
mod caching;
mod contest;
mod deployment;
mod easy;
mod errors;
mod far;
mod formats;
mod grids;
mod gzip;
mod input;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod observability;
mod pages;
mod pressure;
#[cfg(unix)]
mod process;
mod questions;
#[cfg(unix)]
mod recipes;
#[cfg(unix)]
mod released;
#[cfg(unix)]
mod replicas;
mod rules;
mod sharing;
mod solids;
mod spec;
mod substitutions;
mod support;
mod surveys;
mod svg;
