//! Reads the fields that several questions share.

// source      the four path prefixes, and their fields
// definition  a preset, masks or rules, and a start
// slips       rules that can hardly be what was meant
// grown       a fractal at each depth that has been asked for
// subject     the depth, and so what a question is about
// window      the bounds of a window
// pattern     a pattern, or patterns with weights
// counted     those, or connected components
// word        a word and its turtle, which a curve's questions are about
// scene       what a curve's picture shows
// turtle      how a word is walked to make a curve
// paint       a picture's scale and colours
pub mod counted;
pub mod definition;
pub mod grown;
pub mod paint;
pub mod pattern;
pub mod scene;
mod slips;
pub mod source;
pub mod subject;
pub mod turtle;
pub mod window;
pub mod word;
