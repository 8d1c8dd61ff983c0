//! These tests hold the manual to the product that it describes.

#![cfg(test)]

mod content;
mod links;
mod page;
mod screen_words;
