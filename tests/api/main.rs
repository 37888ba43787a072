//! Drives the real server over HTTP.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod advice;
#[cfg(unix)]
mod ask;
mod batches;
mod bodies;
#[cfg(unix)]
mod browser;
mod caching;
mod complexity;
mod components;
mod contest;
#[cfg(unix)]
mod curve_pictures;
mod curves;
mod deployment;
mod easy;
mod erasing;
mod errors;
mod far;
mod formats;
mod grids;
mod growth;
mod gzip;
mod input;
mod l_systems;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod methods;
mod notations;
mod observability;
mod pages;
mod places;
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
mod then;
mod weights;
mod written;
